/** The one lesson under the result of a solo game. */

import { api } from "../lib/api.js";
import { h, useEffect, useState } from "../lib/preact.js";
import { loadStylesheet } from "../lib/stylesheet.js";
import { LessonCard } from "../puzzle/lesson-card.js";

loadStylesheet("coaching/puzzle");

/** @param {{state: import("../lib/types.js").State, player: string}} props */
export function Lesson({ state: { code, game, settings }, player }) {
  const [lesson, setLesson] = useState(/** @type {import("./types.js").Lesson | null} */ (null));
  useEffect(() => {
    if (!game || (game.settings ?? settings).real_dice) return;
    // The result stands without it.
    api(`/tables/${code}/games/${game.number}/lessons/${player}`).then(setLesson, () => {});
  }, [game?.number, player]);
  return lesson && h(LessonCard, { lesson });
}
