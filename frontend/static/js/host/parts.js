/** What the host's panel and a player's own have in common. */

import { gettext } from "../lib/i18n.js";
import { h, useLayoutEffect, useRef, useState } from "../lib/preact.js";
import { button, submitting, TextField } from "../settings/fields.js";

/**
 * @typedef {import("../lib/types.js").Player} Player
 * @typedef {{title: string, detail: string, label: string, work: () => Promise<unknown>, done?: string}} Question
 *
 * @typedef {object} Desk What each part of a panel works with.
 * @property {import("../lib/types.js").State} state
 * @property {import("../lib/types.js").Send} send
 * @property {import("../settings/fields.js").Action["run"]} run
 * @property {import("../settings/fields.js").Action["once"]} once
 * @property {(question: Question) => void} ask
 */

/**
 * A page within a panel. Its heading takes the focus, since the button that led here has gone.
 * @param {{title: string, children?: import("preact").ComponentChildren}} props
 */
export function Step({ title, children }) {
  const heading = useRef(/** @type {HTMLHeadingElement | null} */ (null));
  useLayoutEffect(() => {
    const sheet = heading.current?.closest("dialog");
    heading.current?.focus();
    return () => sheet?.focus();
  }, []);
  return h("div", { class: "stack" }, h("h3", { ref: heading, tabIndex: -1 }, title), children);
}

/**
 * Asks before something that cannot be undone. While there is a `prompt`, show it in place of the panel.
 * @param {import("../settings/fields.js").Action} action
 */
export function useQuestion(action) {
  const [question, setQuestion] = useState(/** @type {Question | null} */ (null));
  /** @param {Question | null} next */
  function ask(next) {
    action.clear();
    setQuestion(next);
  }
  const agree = () =>
    question && action.run(() => question.work().then(() => setQuestion(null)), question.done);
  const prompt =
    question &&
    h(
      Step,
      { title: question.title },
      h("p", null, question.detail),
      h(
        "div",
        { class: "pair" },
        button(gettext("Cancel"), () => ask(null)),
        button(question.label, agree, "danger"),
      ),
    );
  return { ask, prompt };
}

/** @param {{desk: Desk, player: Player}} props */
export function Rename({ desk: { send, run }, player }) {
  const [name, setName] = useState(player.name);
  const rename = () =>
    run(() => send("rename", { player: player.id, name }), gettext("The name is changed."));
  return h(
    "form",
    { class: "inline-form", onSubmit: submitting(rename) },
    h(TextField, { label: gettext("Name"), value: name, onChange: setName }),
    h("button", { type: "submit", class: "button" }, gettext("Rename")),
  );
}
