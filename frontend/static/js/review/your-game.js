/** The top of the review: this phone's own player, or whoever a visitor says they were. */

import { gettext } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { useAnswer } from "../lib/use-answer.js";
import { LessonCard } from "../puzzle/lesson-card.js";
import { nameIn } from "./words.js";

/** @param {{path: string, record: import("./types.js").GameRecord, you: string[]}} props */
export function YourGame({ path, record, you }) {
  const rolled = new Set(record.events.flatMap((event) => (event.type === "rolled" ? [event.player] : [])));
  const people = [...rolled].filter((player) => !record.players[player]?.level);
  const own = people.filter((player) => you.includes(player));
  const [player, setPlayer] = useState(own[0] ?? "");
  if (!people.length) return null;

  const onChange = (/** @type {Event} */ event) =>
    setPlayer(/** @type {HTMLSelectElement} */ (event.target).value);
  const names = (own.length ? own : people).map((id) => h("option", { value: id }, nameIn(record, id)));
  return h(
    "div",
    { class: "stack" },
    own.length !== 1 &&
      h(
        "label",
        { class: "row" },
        gettext("Which player were you?"),
        h(
          "select",
          { class: "grow", value: player, onChange },
          !player && h("option", { value: "" }, "–"),
          names,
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
