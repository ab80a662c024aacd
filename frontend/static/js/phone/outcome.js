/** The end of a game: who won and why, the last box as it was left, and where this phone's players came. */

import { Box } from "../box/box.js";
import { Dice } from "../box/dice.js";
import { link } from "../lib/controls.js";
import { paragraph } from "../lib/elements.js";
import { fill, gettext } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { useAnswer } from "../lib/use-answer.js";
import { reopenButton } from "../score/reopen.js";
import { endedByLine, endingLine, exitLine, gameLine, nameOf, noWayLine, winReason } from "../table/story.js";
import { address } from "./context.js";
import { Lazy } from "./lazy.js";
import { Amounts, sheetLink } from "./result.js";
import { nightLines, paidSeats, placeLines } from "./summary.js";

/** @import {Table} from "./context.js" */

const loadLesson = () => import("../review/lesson.js").then((module) => module.Lesson);

/**
 * Someone who plays alone is playing against their own record.
 * @param {{state: Table["state"], player: string}} props
 */
function PersonalBest({ state, player }) {
  // The personal best is optional, so a failure to fetch it is not shown.
  const [answer] = useAnswer(`/tables/${state.code}/players/${player}/best`);
  if (!answer || answer.best === null) return null;
  const { best, previous_best: before } = answer;
  const beaten = before !== null && best < before;
  return paragraph(
    beaten ? gettext("A new personal best!") : fill(gettext("Personal best: %(best)s"), { best }),
    "caption",
  );
}

/**
 * The shared box, or else this phone's own.
 * @param {Table} table
 */
function lastBox({ view: { final, boxes, you } }) {
  const player = you.find((seat) => seat in boxes);
  return final ?? (player ? { player, ...boxes[player] } : null);
}

/** @type {(state: Table["state"], box: import("../table/store.js").FinalBox, alone: boolean) => string} */
function lastWord(state, { player, dice, ending }, alone) {
  // In a solo game the heading already gives the score.
  if (alone) return ending?.reason === "no_way" ? noWayLine(state, dice, ending.open) : "";
  return ending
    ? endingLine(state, ending, dice)
    : fill(gettext("The last box: %(name)s"), { name: nameOf(state, player) });
}

/** @param {{table: Table, present: Table["state"]}} props `table` has the settings that the game was played by. */
export function Outcome({ table, present }) {
  const { state, view } = table;
  const { game, settings } = state;
  const seats = Object.keys(game?.totals ?? {});
  const alone = seats.length === 1;
  const box = game?.early ? null : lastBox(table);
  const words = [
    h("h2", null, gameLine(state)),
    paragraph(winReason(state), "caption"),
    paragraph(endedByLine(state)),
    placeLines(state, view.you).map((place) => paragraph(place, "caption")),
    h(
      "div",
      { class: "result" },
      box &&
        h("div", { class: "last-roll" }, h(Dice, { dice: box.dice }), paragraph(lastWord(state, box, alone))),
      !alone && paragraph(exitLine(state), "exits"),
      h(Amounts, {
        state,
        of: "game",
        label: gettext("This game:"),
        net: game?.net ?? {},
        seats: paidSeats(state, view.you),
      }),
      nightLines(present, view.you).map((line) => paragraph(line, "so-far")),
    ),
    alone && h(PersonalBest, { key: game?.number, state, player: seats[0] }),
  ];
  return h(
    "section",
    { class: "verdict stack" },
    box
      ? h(Box, { count: settings.rules.tiles, open: box.open }, words)
      : h("div", { class: "box wood" }, h("div", { class: "tray baize" }, words)),
    alone &&
      !game?.early &&
      !settings.real_dice &&
      view.you.includes(seats[0]) &&
      h(Lazy, { key: game?.number, load: loadLesson, props: { state, player: seats[0] } }),
    h(
      "div",
      { class: "buttons" },
      !settings.real_dice && link(gettext("Review the game"), address(state, `games/${game?.number}`)),
      sheetLink(state),
      link(gettext("The book"), address(state, "book")),
      reopenButton(table),
    ),
  );
}
