/** The controls from which the forms and panels are made. */

import { h } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { loadStylesheet } from "../lib/stylesheet.js";

await loadStylesheet("forms");

/**
 * @typedef {import("preact").ComponentChildren} Children
 * @typedef {{label: string, value: string, onChange: (value: string) => void, note?: string}} FieldProps
 * @typedef {ReturnType<typeof useAction>} Action
 */

/** @param {Event} event */
const valueIn = (event) => /** @type {HTMLInputElement} */ (event.currentTarget).value;

/** @type {(id: string, label: string, control: Children, note?: string) => import("preact").VNode<any>} */
const field = (id, label, control, note) =>
  h(
    "div",
    { class: "field" },
    h("label", { for: id }, label),
    control,
    note && h("small", { id: `${id}-note`, class: "note" }, note),
  );

/** @param {FieldProps & {inputMode?: "numeric" | "decimal", placeholder?: string}} props */
export function TextField({ label, value, onChange, note, ...rest }) {
  const id = useId();
  const input = h("input", {
    ...rest,
    id,
    value,
    autocomplete: "off",
    "aria-describedby": note && `${id}-note`,
    onInput: (event) => onChange(valueIn(event)),
  });
  return field(id, label, input, note);
}

/** @param {FieldProps & {options: [string, string][]}} props */
export function SelectField({ label, value, onChange, note, options }) {
  const id = useId();
  const select = h(
    "select",
    {
      id,
      value,
      "aria-describedby": note && `${id}-note`,
      onChange: (/** @type {Event} */ event) => onChange(valueIn(event)),
    },
    options.map(([key, text]) => h("option", { key, value: key }, text)),
  );
  return field(id, label, select, note);
}

/** @param {{label: string, checked: boolean, onChange: (checked: boolean) => void}} props */
export function Check({ label, checked, onChange }) {
  return h(
    "label",
    { class: "check" },
    h("input", { type: "checkbox", checked, onChange: () => onChange(!checked) }),
    label,
  );
}

/**
 * One choice among a few, as a grid of chips.
 * @param {FieldProps & {options: [string, string][]}} props
 */
export function Chips({ label, value, onChange, note, options }) {
  const name = useId();
  return h(
    "fieldset",
    null,
    h("legend", { class: "legend" }, label),
    h(
      "div",
      { class: "chips" },
      options.map(([key, text]) =>
        h(
          "label",
          { key, class: key === value ? "chip chosen" : "chip" },
          h("input", { type: "radio", name, checked: key === value, onChange: () => onChange(key) }),
          text,
        ),
      ),
    ),
    note && h("p", { class: "note" }, note),
  );
}

/** @param {{title: string, children?: Children}} props */
export function Fold({ title, children }) {
  return h("details", { class: "fold" }, h("summary", null, title), h("div", { class: "stack" }, children));
}

/**
 * It ignores the second half of a double tap, which may land on a button that the first half brought up.
 * @type {(label: string, press: () => void, look?: string) => import("preact").VNode<any>}
 */
export function button(label, press, look = "") {
  const onClick = (/** @type {MouseEvent} */ event) => event.detail < 2 && press();
  return h("button", { type: "button", class: `button ${look}`, onClick }, label);
}

/** @type {(onSubmit: () => void) => (event: Event) => void} */
export const submitting = (onSubmit) => (event) => {
  event.preventDefault();
  onSubmit();
};

/** Runs requests, and keeps the latest outcome for `Notice`. */
export function useAction() {
  const waiting = useRef(new Map()).current;
  const [outcome, setOutcome] = useState({ done: "", refused: "" });
  const clear = () => setOutcome({ done: "", refused: "" });
  /** @type {(work: () => Promise<unknown>, done?: string) => Promise<void>} */
  async function run(work, done = "") {
    clear();
    try {
      await work();
      setOutcome({ done, refused: "" });
    } catch (refusal) {
      setOutcome({ done: "", refused: /** @type {{message: string}} */ (refusal).message });
    }
  }
  /**
   * Tapping again on slow Wi-Fi waits for the same answer. A different request goes ahead.
   * @template {unknown[]} Parts
   * @template Answer
   * @param {(...parts: Parts) => Promise<Answer>} request
   * @returns {(...parts: Parts) => Promise<Answer>}
   */
  const once =
    (request) =>
    (...parts) => {
      const key = JSON.stringify(parts);
      if (!waiting.has(key))
        waiting.set(
          key,
          request(...parts).finally(() => waiting.delete(key)),
        );
      return waiting.get(key);
    };
  return { ...outcome, run, once, clear };
}

/** @param {{action: Action}} props */
export function Notice({ action }) {
  return h(
    "div",
    { class: "outcome" },
    h("p", { role: "alert", class: "error" }, action.refused),
    h("p", { role: "status", class: "good" }, action.done),
  );
}
