/** Preact by its path: a bare name needs an import map, which older phones and TVs lack. */

export * from "../../vendor/preact/hooks.js";
export * from "../../vendor/preact/preact.js";
