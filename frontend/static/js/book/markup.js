/** Converts the server's HTML to a Preact tree, so that a refresh keeps focus, scrolling and typed text. */

import { DATES } from "../lib/i18n.js";
import { h } from "../lib/preact.js";

/** @import {ComponentChild, ComponentType} from "preact" */

/**
 * Loads the components that the HTML names, and returns a function that builds the tree with extra props.
 * @param {ParentNode} parsed
 * @returns {Promise<(props: object) => ComponentChild[]>}
 */
export async function treeOf(parsed) {
  const places = /** @type {NodeListOf<HTMLElement>} */ (parsed.querySelectorAll("[data-component]"));
  const names = new Set(Array.from(places, ({ dataset }) => dataset.component ?? ""));
  const components = new Map(await Promise.all([...names].map(load)));

  /** @type {(node: Node, props: object) => ComponentChild} */
  function convert(node, props) {
    if (node instanceof Text) return node.data;
    if (!(node instanceof Element) || node instanceof HTMLScriptElement) return null;
    const component = components.get(node.getAttribute("data-component") ?? "");
    if (component) return h(component, { ...JSON.parse(node.getAttribute("data-props") ?? ""), ...props });
    const inside = node.matches("time[data-style]")
      ? localTime(/** @type {HTMLTimeElement} */ (node))
      : Array.from(node.childNodes, (child) => convert(child, props));
    return h(node.localName, { key: node.id || undefined, ...attributesOf(node) }, inside);
  }
  return (props) => Array.from(parsed.childNodes, (node) => convert(node, props));
}

/** @type {(name: string) => Promise<[string, ComponentType<any>]>} */
async function load(name) {
  const [path, exported = "default"] = name.split("#");
  return [name, (await import(`../${path}`))[exported]];
}

/**
 * Boolean attributes become booleans: Preact sets them as properties, where `hidden=""` would mean false.
 * @param {Element & Record<string, any>} element
 */
function attributesOf(element) {
  const pairs = Array.from(element.attributes, ({ name, value }) => [
    name,
    typeof element[name] === "boolean" ? element[name] : value,
  ]);
  return Object.fromEntries(pairs);
}

/** @param {HTMLTimeElement} time */
function localTime({ dateTime, dataset }) {
  const timeStyle = dataset.style === "time" ? "short" : undefined;
  return new Date(dateTime).toLocaleString(DATES, { dateStyle: "medium", timeStyle });
}
