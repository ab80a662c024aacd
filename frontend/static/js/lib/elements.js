/** Small pieces of markup that several pages draw. */

import { h } from "./preact.js";

/** @import {ComponentChild as Child, ComponentChildren as Children} from "preact" */

/** @type {(words: string, look?: string) => Child} With no words it leaves no gap. */
export const paragraph = (words, look = "") => words && h("p", { class: look }, words);

/** @type {(look: string, lines: string[]) => Child} */
export function bullets(look, lines) {
  const items = lines.map((line) => h("li", null, line));
  return h("ul", { class: look }, items);
}

/** @param {string[]} titles */
export function tableHead(titles) {
  const cells = titles.map((title) => h("th", { scope: "col" }, title));
  return h("thead", null, h("tr", null, cells));
}

/** @type {(kind: string, words: Children, ...actions: Child[]) => Child} A notice at the table, and its buttons. */
export const sign = (kind, words, ...actions) =>
  h("div", { key: kind, class: `sign ${kind}` }, h("span", null, words), ...actions);
