/** The controls from which the forms and panels are made. */

import { submitting } from "../lib/controls.js";
import { h, useId, useRef, useState } from "../lib/preact.js";
import { loadStylesheet } from "../lib/stylesheet.js";

loadStylesheet("forms");

/**
 * @import {ComponentChildren as Children} from "preact"
 * @typedef {{label: string, value: any, onChange: (value: any) => void, note?: string}} FieldProps
 * @typedef {FieldProps & {options: any[][]}} ChoiceProps Each option is a value and its words.
 * @typedef {ReturnType<typeof useAction>} Action
 */

/**
 * Gives the props of a field that edits one of these values.
 * @type {<Values>(values: Values, change: (part: any) => void) => (name: keyof Values, label: string) => FieldProps}
 */
export const bound = (values, change) => (name, label) => ({
  label,
  value: values[name],
  onChange: (value) => change({ [name]: value }),
});

/** @type {(id: string, label: string, control: Children, note?: string) => import("preact").VNode<any>} */
const field = (id, label, control, note) =>
  h(
    "div",
    { class: "field" },
    h("label", { for: id }, label),
    control,
    note && h("small", { id: `${id}-note`, class: "note" }, note),
  );

/** @param {FieldProps & {inputMode?: "numeric" | "decimal" | "url", placeholder?: string, type?: any, autocomplete?: string}} props */
export function TextField({ label, value, onChange, note, ...rest }) {
  const id = useId();
  const input = h("input", {
    autocomplete: "off",
    ...rest,
    id,
    value,
    "aria-describedby": note && `${id}-note`,
    onInput: (event) => onChange(event.currentTarget.value),
  });
  return field(id, label, input, note);
}

/** @param {ChoiceProps} props */
export function SelectField({ label, value, onChange, note, options }) {
  const id = useId();
  /** @param {Event} event */
  const choose = (event) =>
    onChange(options[/** @type {HTMLSelectElement} */ (event.target).selectedIndex][0]);
  const select = h(
    "select",
    { id, value: String(value), "aria-describedby": note && `${id}-note`, onChange: choose },
    options.map(([each, text]) => h("option", { value: String(each) }, text)),
  );
  return field(id, label, select, note);
}

/** @param {FieldProps} props */
export function Check({ label, value: checked, onChange }) {
  return h(
    "label",
    { class: "check" },
    h("input", { type: "checkbox", checked, onChange: () => onChange(!checked) }),
    label,
  );
}

/** @type {(text: Children, input: {type: any, checked: boolean, [attribute: string]: unknown}) => Children} */
export const chip = (text, input) =>
  h("label", { class: input.checked ? "chip chosen" : "chip" }, h("input", input), text);

/**
 * One choice among a few, as a grid of chips.
 * @param {ChoiceProps} props
 */
export function Chips({ label, value, onChange, note, options }) {
  const name = useId();
  const chips = options.map(([key, text]) =>
    chip(text, { type: "radio", name, checked: key === value, onChange: () => onChange(key) }),
  );
  return h(
    "fieldset",
    null,
    h("legend", null, label),
    h("div", { class: "chips" }, chips),
    note && h("p", { class: "note" }, note),
  );
}

/** @param {{title: string, gist?: string, open?: boolean, children?: Children}} props `gist` is what is chosen inside. */
export function Fold({ title, gist, open, children }) {
  const summary = h(
    "summary",
    null,
    h("span", null, title),
    gist && h("small", { class: "gist note" }, gist),
  );
  return h("details", { class: "fold", open }, summary, h("div", { class: "stack" }, children));
}

/**
 * A button that ignores the second tap of a double tap, since the first may have put it under the finger.
 * @type {(label: string, press: () => void, look?: string) => import("preact").VNode<any>}
 */
export function button(label, press, look = "") {
  const onClick = (/** @type {MouseEvent} */ event) => event.detail < 2 && press();
  return h("button", { type: "button", class: `button ${look}`, onClick }, label);
}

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

/** @type {(control: Children, label: string, onSubmit: () => void, look?: string) => Children} */
export function inlineForm(control, label, onSubmit, look = "") {
  const submit = h("button", { class: `button ${look}` }, label);
  return h("form", { class: "inline-form", onSubmit: submitting(onSubmit) }, control, submit);
}

/** @type {(action: Action, label: string) => Children} The button that sends a form, and what came of it. */
export const formFoot = (action, label) =>
  h(
    "div",
    { class: "form-foot" },
    h(Notice, { action }),
    h("button", { class: "button primary big" }, label),
  );

/** @param {{action: Action}} props */
export function Notice({ action }) {
  return h(
    "div",
    { class: "outcome" },
    h("p", { role: "alert", class: "error" }, action.refused),
    h("p", { role: "status", class: "good" }, action.done),
  );
}
