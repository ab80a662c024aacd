/** A game in play: the slate, the box, the moves and the scoreboard. */

import { Clock } from "../../board/clock.js";
import { Scoreboard } from "../../board/scoreboard.js";
import { Box } from "../../box/box.js";
import { Dice } from "../../box/dice.js";
import { fill, gettext, language } from "../../lib/i18n.js";
import { money } from "../../lib/money.js";
import { h, useEffect, useRef } from "../../lib/preact.js";
import { endingLine, nameOf, progressLine, sum, turnLine } from "../../table/story.js";
import { button } from "../controls.js";
import { Lazy, panelProps } from "../lazy.js";
import { RoundResult } from "../result.js";
import { HintCard } from "./hint.js";
import { onKey, useFocusOnMove } from "./keys.js";
import { useTurn } from "./turn.js";

/**
 * @typedef {import("../context.js").Table} Table
 * @typedef {{table: Table, moves: import("./turn.js").Moves}} Props
 */

const loadPad = () => import("../../score/pad.js").then((module) => module.ScorePad);

/** @param {{table: Table}} props */
function Slate({ table: { state, view, store } }) {
  const { turn, round, pool, settings } = state;
  /** @type {(label: string, value: string | number) => import("preact").ComponentChild} */
  const fact = (label, value) => h("span", null, label, " ", h("b", null, value));
  const tug = settings.format.kind === "tug";
  return h(
    "section",
    { class: turn && view.you.includes(turn.player) ? "slate chalk yours" : "slate chalk" },
    h("h2", null, turnLine(state, view.you) || gettext("All scores are in")),
    turn?.deadline &&
      !view.ending &&
      h(Clock, { key: turn.deadline, deadline: turn.deadline, now: () => store.now() }),
    h(
      "p",
      null,
      h(
        "span",
        null,
        tug ? (turn?.reopening ? gettext("Open them all") : gettext("Shut them all")) : progressLine(state),
      ),
      tug
        ? fact(gettext("Spare rolls"), turn?.spare ? 1 : 0)
        : fact(gettext("To beat"), round?.to_beat ?? "–"),
      (settings.stakes.round > 0 || settings.stakes.game > 0) &&
        fact(gettext("Pool"), money(pool, settings.stakes, { bare: true })),
    ),
  );
}

/** @param {Props} props */
function caption({ table: { state, view }, moves }) {
  const { turn, settings } = state;
  if (view.tumbling || !turn) return "";
  if (view.ending) return endingLine(state, view.ending, view.dice);
  const name = nameOf(state, turn.player);
  if (turn.roll) {
    const total = sum(turn.roll);
    if (!moves.mine) return fill(gettext("%(name)s needs %(total)s"), { name, total });
    if (settings.rules.pay !== "jackpot") {
      return fill(gettext("Picked %(picked)s of %(total)s"), { picked: sum(moves.picked), total });
    }
    const tiles = new Intl.ListFormat(language, { type: "disjunction" }).format(turn.ways.map(String));
    return fill(gettext("Flip one tile: %(tiles)s"), { tiles });
  }
  if (view.dice && !turn.can_undo) return gettext("No way to pay that, so the spare roll is spent.");
  if (!moves.mine) return fill(gettext("%(name)s to roll"), { name });
  return turn.dice.length > 1 ? gettext("One die or two?") : gettext("Roll the dice");
}

/** @param {Props} props */
function Tray({ table, moves }) {
  const { state, view } = table;
  if (view.result && !view.dice) return h(RoundResult, { state, you: view.you });
  const won = view.ending?.reason === "shut_box" || view.ending?.reason === "reopened";
  return [
    h(Dice, { dice: view.dice, tumbling: view.tumbling, spent: !state.turn?.roll && !view.ending }),
    h("p", { class: won ? "caption triumph" : "caption" }, caption({ table, moves })),
  ];
}

/** @param {Props} props */
function Actions({ table: { state }, moves }) {
  const { roll, phase, hint } = moves;
  const choice = roll !== null && state.turn?.dice.includes(1);
  /** @type {(dice: number, label: string) => import("preact").ComponentChild} */
  const rollButton = (dice, label) =>
    button(
      label,
      roll && (() => roll(dice)),
      `big grow ${roll && (hint?.dice ?? dice) === dice ? "primary" : ""}`,
      {
        key: dice,
        "data-action": "roll",
        "data-dice": dice,
      },
    );
  const idle = phase === "pay" ? gettext("Tap the tiles") : gettext("Roll");
  return h(
    "div",
    { class: "actions" },
    button(gettext("Undo"), moves.undo),
    choice && rollButton(1, gettext("One die")),
    rollButton(2, choice ? gettext("Two dice") : idle),
    moves.hintsOn && button(gettext("Hint"), moves.askHint),
  );
}

/** @param {Table} table */
function standInButton({ state: { turn, players }, view, hosting, act }) {
  if (!hosting || !turn || turn.stand_in || view.you.includes(turn.player)) return null;
  if (players.find(({ id }) => id === turn.player)?.level) return null;
  return button(gettext("Let the computer finish this turn"), () => act("stand_in", { step: turn.step }));
}

/** @param {{table: Table, signs: import("preact").ComponentChild}} props */
export function Play({ table, signs }) {
  const { state, view, mine } = table;
  const { turn, settings } = state;
  const moves = useTurn(table);
  const area = useRef(/** @type {HTMLElement | null} */ (null));
  const phase = settings.real_dice ? "score" : moves.phase;
  useFocusOnMove(area, settings.real_dice ? "wait" : phase);
  useEffect(() => {
    if (moves.mine) scrollTo(0, 0);
  }, [moves.mine]);

  const marks = { "data-phase": phase, "data-step": turn?.step, "data-joined": mine.length > 0 };
  if (settings.real_dice) {
    return h(
      "main",
      { class: "table playing", ...marks },
      signs,
      h(Slate, { table }),
      h("div", { class: "stage stack" }, h(Lazy, { load: loadPad, props: panelProps(table) })),
      h(
        "div",
        { class: "aside stack" },
        view.result && h(RoundResult, { state, you: view.you }),
        h(Scoreboard, { view }),
      ),
    );
  }
  const box = {
    count: settings.rules.tiles,
    open: view.ending?.open ?? turn?.open ?? [],
    payable: moves.payable,
    picked: view.ending ? [] : moves.picked,
    hinted: moves.hint?.tiles ?? [],
    onPick: mine.length ? moves.pick : undefined,
  };
  const onKeyDown = (/** @type {KeyboardEvent} */ event) => onKey(event, moves, turn?.dice ?? []);
  return h(
    "main",
    { class: "table playing", ref: area, onKeyDown, ...marks },
    signs,
    h(Slate, { table }),
    h("div", { class: "stage" }, h(Box, box, h(Tray, { table, moves }))),
    h(
      "div",
      { class: "aside stack" },
      h(
        "div",
        { role: "status" },
        moves.thinking && h("p", { class: "hint card" }, gettext("Working it out…")),
        moves.hint && h(HintCard, { hint: moves.hint, stakes: settings.stakes, moves }),
      ),
      h(Scoreboard, { view }),
      standInButton(table),
    ),
    mine.length > 0 && h(Actions, { table, moves }),
  );
}
