/** One score at a real box: the tiles on the screen are set to match the wooden ones. */

import { Box } from "../box/box.js";
import { button } from "../lib/controls.js";
import { fill, gettext, list } from "../lib/i18n.js";
import { h, useEffect, useState } from "../lib/preact.js";
import { resultStands } from "../phone/result.js";
import { nameOf, roundLine } from "../table/story.js";

/**
 * @import {Command, State} from "../lib/types.js"
 * @typedef {{step: number, by?: string} & ({type: "score"} | {type: "mend_score", player: string})} Scoring
 *   A command that lacks only the open tiles.
 */

const SETTLED_MS = 150;

/** @type {(open: number[], tiles: number[]) => number[]} */
const flip = (open, tiles) =>
  [...open, ...tiles].filter((tile) => open.includes(tile) !== tiles.includes(tile)).sort((a, b) => a - b);

/**
 * What these tiles would score, which is the server's to say.
 * @type {(send: import("../lib/types.js").Send, command: Scoring, player: string, open: number[] | null) => number | null}
 */
function useScore(send, { type, ...fields }, player, open) {
  const [known, setKnown] = useState({ tiles: "", score: /** @type {number | null} */ (null) });
  const tiles = String(open);
  useEffect(() => {
    if (!open?.length) return;
    const ask = () =>
      send(type, { ...fields, open, preview: true }).then(
        ({ preview }) => setKnown({ tiles, score: preview?.scores[player] ?? null }),
        () => {}, // A refusal is shown when the score is sent, so that of its preview is ignored.
      );
    const timer = setTimeout(ask, SETTLED_MS);
    return () => clearTimeout(timer);
  }, [tiles, fields.step]);
  return known.tiles === tiles ? known.score : null;
}

/** @type {(turn: import("../lib/types.js").Turn | undefined, scored: boolean) => string} */
function instruction(turn, scored) {
  if (scored) return gettext("Tap the tiles that %(name)s left open");
  return turn?.reopening
    ? gettext("Tap the tiles that %(name)s opened")
    : gettext("Tap the tiles that %(name)s shut");
}

/**
 * @param {object} props
 * @param {import("../phone/context.js").Table} props.table
 * @param {string} props.player
 * @param {import("../lib/types.js").Turn} [props.turn] Missing where a score is being changed.
 * @param {Scoring} props.command
 * @param {(command: Command) => void} props.send
 * @param {import("preact").ComponentChild} props.other A button for the other way out.
 */
export function Entry({ table, player, turn, command, send, other }) {
  const { state, store, hosting } = table;
  const { rules } = state.settings;
  const { scored } = state.offers;
  // A turn that has no score carries on from the box as it stands.
  const [open, setOpen] = useState(turn ? (scored ? [] : turn.open) : (state.round?.boxes[player] ?? []));
  const score = useScore(store.send, command, player, scored ? open : null);
  const markable = state.round?.markable ?? [];
  const line =
    score === null ? gettext("Open: %(tiles)s") : gettext("Open: %(tiles)s. That scores %(score)s.");
  // Repeat the round's result here for the host, since the full one is below the fold on a small phone.
  const news = hosting && resultStands(table) ? roundLine(state) : "";
  const label = turn
    ? scored
      ? gettext("Chalk it up")
      : gettext("End the turn")
    : gettext("Change the score");
  return [
    h(
      Box,
      {
        count: rules.tiles,
        open,
        payable: scored && markable.length === rules.tiles ? undefined : markable,
        onPick: (tile) => setOpen(flip(open, [tile])),
      },
      h("p", { class: "score-ask" }, fill(instruction(turn, scored), { name: nameOf(state, player) })),
      h(
        "p",
        { role: "status", class: "score-makes" },
        open.length ? fill(line, { tiles: list(open), score: score ?? 0 }) : news,
      ),
    ),
    button(label, open.length || !scored ? () => send({ ...command, open }) : null, "primary big"),
    // A shut box has a button of its own, so that a second tap on the first can never award one.
    h(
      "div",
      { class: "buttons" },
      other,
      scored && button(gettext("Shut the box!"), () => send({ ...command, open: [] })),
    ),
  ];
}

/** @param {{state: State}} props */
export function LookingOn({ state }) {
  const { turn, settings } = state;
  if (!turn) return null;
  const line = fill(gettext("%(name)s is at the real box."), { name: nameOf(state, turn.player) });
  return h(Box, { count: settings.rules.tiles, open: turn.open }, h("p", null, line));
}
