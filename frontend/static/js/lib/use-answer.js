import { api } from "./api.js";
import { button } from "./controls.js";
import { gettext } from "./i18n.js";
import { h, useEffect, useState } from "./preact.js";

/**
 * Fetches a route. Gives its answer, a placeholder to show until there is one, and a function to refetch.
 * @param {string} path
 * @param {string} [waiting]
 * @returns {[any, import("preact").ComponentChild, () => void]}
 */
export function useAnswer(path, waiting = "") {
  const [answers, setAnswers] = useState(/** @type {Record<string, unknown>} */ ({}));
  const [failure, setFailure] = useState("");
  function ask() {
    setFailure("");
    api(path).then(
      (answer) => setAnswers((known) => ({ ...known, [path]: answer })),
      (refusal) => setFailure(refusal.message),
    );
  }
  useEffect(ask, [path]);
  const standIn = h(
    "div",
    { class: "card row" },
    h("span", { role: "status", class: failure ? "error grow" : "muted grow" }, failure || waiting),
    failure && button(gettext("Try again"), ask),
  );
  return [answers[path], standIn, ask];
}
