/** The one lesson under the result of a solo game. */

import { h } from "../lib/preact.js";
import { loadStylesheet } from "../lib/stylesheet.js";
import { useAnswer } from "../lib/use-answer.js";
import { LessonCard } from "../puzzle/lesson-card.js";

loadStylesheet("coaching/puzzle");

/** @param {{state: import("../lib/types.js").State, player: string}} props */
export function Lesson({ state: { code, game }, player }) {
  // The lesson is optional, so a failure to fetch it is not shown.
  const [lesson] = useAnswer(`/tables/${code}/games/${game?.number}/lessons/${player}`);
  return lesson && h(LessonCard, { lesson });
}
