/** The top of the review: the lesson of this phone's own player, or of whoever a visitor says they were. */

import { gettext } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { useAnswer } from "../lib/use-answer.js";
import { LessonCard } from "../puzzle/lesson-card.js";

/**
 * @typedef {object} Players
 * @property {[ref: string, name: string][]} choices This phone's players who had a turn or, if none, all who had.
 * @property {"played" | "no_turn" | "visitor"} you
 */

/** @param {{path: string, early: boolean} & Players} props */
export function YourGame({ path, early, choices, you }) {
  const [player, setPlayer] = useState(you === "played" ? choices[0][0] : "");
  const onChange = (/** @type {Event} */ event) =>
    setPlayer(/** @type {HTMLSelectElement} */ (event.target).value);
  const noTurn = early
    ? gettext("You finished no turn in this game.")
    : gettext("You had no turn in this game.");
  return h(
    "div",
    { class: "stack" },
    you === "no_turn" && h("p", { class: "card" }, noTurn),
    choices.length > (you === "played" ? 1 : 0) &&
      h(
        "label",
        { class: "row" },
        you === "no_turn" ? gettext("See it as") : gettext("Which player were you?"),
        h(
          "select",
          { class: "grow", value: player, onChange },
          !player && h("option", { value: "" }, "–"),
          choices.map(([ref, name]) => h("option", { value: ref }, name)),
        ),
      ),
    player && h(Fetched, { key: player, path: `${path}/lessons/${player}` }),
  );
}

/** @param {{path: string}} props */
function Fetched({ path }) {
  const [lesson, standIn] = useAnswer(path, gettext("Looking at your moves…"));
  return lesson ? h(LessonCard, { lesson }) : standIn;
}
