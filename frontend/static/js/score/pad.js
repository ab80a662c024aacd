/** Keeping score for a real box: the tiles on the screen are set to match the wooden ones. */

import { Box } from "../box/box.js";
import { fill, gettext, list } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { button, Notice, useAction } from "../settings/fields.js";

/** @typedef {import("../lib/types.js").PanelProps} PanelProps */

/** @param {PanelProps} props */
export function ScorePad({ state, you, send }) {
  const { turn, round, players } = state;
  const action = useAction();
  const [tapped, setTapped] = useState({ step: -1, tiles: /** @type {number[]} */ ([]) });
  if (!round) return null;
  const host = players.find((player) => player.host && you.includes(player.id))?.id;
  const keeper = host ?? you.find((id) => id === turn?.player);
  const step = turn?.step ?? round.confirm_step;
  /** @type {Command} */
  const command = (type, fields) =>
    action.run(() => action.once(send)(type, { ...fields, step, by: keeper }));
  const tiles = tapped.step === step ? tapped.tiles : [];
  /** @param {number} tile */
  const tap = (tile) => setTapped({ step: step ?? -1, tiles: flip(tiles, [tile]) });
  const canUndo = Boolean(host) && Object.keys(round.scores).length > 0;
  const undo = h(
    "button",
    {
      type: "button",
      class: "button",
      "aria-disabled": !canUndo,
      onClick: () => canUndo && command("undo_score"),
    },
    gettext("Undo score"),
  );
  return h(
    "div",
    { class: "score-pad stack" },
    turn
      ? h(Scoring, { state, turn, tiles, tap: keeper ? tap : undefined, command, undo: host && undo })
      : h(Confirming, { state, command: host ? command : undefined, undo }),
    h(Notice, { action }),
  );
}

/**
 * @typedef {(type: string, fields?: Record<string, unknown>) => void} Command
 * @typedef {import("../lib/types.js").State} State
 * @typedef {import("preact").ComponentChild} Child
 */

/** @type {(open: number[], tiles: number[]) => number[]} */
const flip = (open, tiles) =>
  [...open, ...tiles].filter((tile) => open.includes(tile) !== tiles.includes(tile)).sort((a, b) => a - b);

/** @type {(state: State, id: string) => string} */
const nameOf = (state, id) => state.players.find((player) => player.id === id)?.name ?? "";

/**
 * @param {object} props
 * @param {State} props.state
 * @param {import("../lib/types.js").Turn} props.turn
 * @param {number[]} props.tiles Those that have been tapped.
 * @param {(tile: number) => void} [props.tap] Missing for those who only look on.
 * @param {Command} props.command
 * @param {Child} props.undo
 */
function Scoring({ state, turn, tiles, tap, command, undo }) {
  const { rules, format } = state.settings;
  const name = nameOf(state, turn.player);
  if (!tap) {
    const line = fill(gettext("%(name)s is at the real box."), { name });
    return h(Box, { count: rules.tiles, open: turn.open }, h("p", null, line));
  }
  const tug = format.kind === "tug";
  const open = tug ? flip(turn.open, tiles) : tiles;
  const box = rules.start ?? Array.from({ length: rules.tiles }, (_, index) => index + 1);
  const payable = turn.reopening ? flip(box, turn.open) : turn.open;
  const ready = tug || open.length > 0;
  return [
    h(
      Box,
      { count: rules.tiles, open, payable: tug || rules.start ? payable : undefined, onPick: tap },
      h("p", { class: "score-ask" }, fill(instruction(tug, turn.reopening), { name })),
      h("p", { role: "status" }, open.length > 0 && fill(gettext("Open: %(tiles)s"), { tiles: list(open) })),
    ),
    h(
      "button",
      {
        type: "button",
        class: "button primary big",
        "aria-disabled": !ready,
        onClick: () => ready && command("score", { open }),
      },
      tug ? gettext("End the turn") : gettext("Chalk it up"),
    ),
    // A shut box has a button of its own, so that a second tap on the first can never award one.
    h(
      "div",
      { class: "pair" },
      undo,
      !tug && button(gettext("Shut the box!"), () => command("score", { open: [] })),
    ),
  ];
}

/** @type {(tug: boolean, reopening: boolean) => string} */
function instruction(tug, reopening) {
  if (!tug) return gettext("Tap the tiles that %(name)s left open");
  return reopening
    ? gettext("Tap the tiles that %(name)s opened")
    : gettext("Tap the tiles that %(name)s shut");
}

/** @param {{state: State, command?: Command, undo: Child}} props */
function Confirming({ state, command, undo }) {
  const tug = state.settings.format.kind === "tug";
  return [
    h(
      "div",
      { class: "baize score-check", role: "status" },
      h("p", { class: "score-ask" }, tug ? gettext("The tug is decided") : gettext("Are the scores right?")),
      command ? gettext("A confirmed round cannot be undone.") : gettext("The host will confirm the round."),
    ),
    command &&
      h(
        "div",
        { class: "pair" },
        undo,
        button(gettext("Confirm the round"), () => command("confirm_round"), "primary big"),
      ),
  ];
}
