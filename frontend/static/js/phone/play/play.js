/** A game in play: the slate, the box, the moves and the scoreboard. */

import { Scoreboard } from "../../board/scoreboard.js";
import { Box } from "../../box/box.js";
import { gettext, wholeCatalogue } from "../../lib/i18n.js";
import { h, useEffect, useRef } from "../../lib/preact.js";
import { Lazy } from "../lazy.js";
import { WaitingOn } from "../notices.js";
import { loadOutcome, RoundResult, resultStands, sheetLink } from "../result.js";
import { Actions } from "./actions.js";
import { handOf } from "./hand.js";
import { onKey, useFocusOnMove } from "./keys.js";
import { Slate } from "./slate.js";
import { Tray } from "./tray.js";
import { useTurn } from "./turn.js";

/** @typedef {{table: import("../context.js").Table, signs: import("preact").ComponentChild}} Props */

const loadPad = () => import("../../score/pad.js").then((module) => module.ScorePad);
const loadHint = () => import("./hint.js").then((module) => module.HintCard);
const loadExtras = () => import("./extras.js").then((module) => module.Extras);

/** @param {Props["table"]["state"]} state */
const extras = (state) =>
  (state.offers.staked ||
    state.pool > 0 ||
    state.note ||
    Object.keys(state.tonight?.teams ?? {}).length > 0) &&
  h(Lazy, { load: loadExtras, props: { state } });

/** @param {Props} props */
export function Play(props) {
  // Fetched while there is time, so that the result follows the last roll with no gap.
  useEffect(
    () =>
      void wholeCatalogue()
        .then(loadOutcome)
        .catch(() => {}),
    [],
  );
  return h(props.table.state.settings.real_dice ? AtARealBox : WithOurDice, props);
}

/** @param {Props} props */
function AtARealBox({ table, signs }) {
  const { state, view, mine } = table;
  return h(
    "main",
    {
      class: "table playing",
      "data-phase": "score",
      "data-step": state.round?.step,
      "data-joined": mine.length > 0,
    },
    signs,
    h(Slate, { table }),
    h("div", { class: "stage stack" }, h(Lazy, { load: loadPad, props: { table } })),
    h(
      "div",
      { class: "aside stack" },
      resultStands(table) && h(RoundResult, { state, you: view.you }),
      h(Scoreboard, { view }),
      extras(state),
      sheetLink(state),
    ),
    // The host takes down every score, and so waits for nobody.
    !table.hosting && h(Actions, { table }),
  );
}

/** @param {Props} props */
function WithOurDice({ table, signs }) {
  const { state, view, mine } = table;
  const hand = handOf(table);
  const moves = useTurn(table, hand);
  const area = useRef(/** @type {HTMLElement | null} */ (null));
  useFocusOnMove(area, moves.phase);
  useEffect(() => {
    if (moves.mine) scrollTo(0, 0);
  }, [moves.mine]);

  const { turn, ending } = hand ?? {};
  const box = {
    count: state.settings.rules.tiles,
    open: hand?.open ?? [],
    payable: moves.payable,
    picked: ending ? [] : moves.picked,
    hinted: moves.hint?.tiles ?? [],
    onPick: mine.length && turn ? moves.pick : undefined,
  };
  const marks = { "data-phase": moves.phase, "data-step": turn?.step, "data-joined": mine.length > 0 };
  const onKeyDown = (/** @type {KeyboardEvent} */ event) => onKey(event, moves, turn?.dice ?? []);
  const shut = ending?.reason === "shut_box" || ending?.reason === "reopened";
  return h(
    "main",
    { class: hand ? "table playing" : "table playing boxless", ref: area, onKeyDown, ...marks },
    signs,
    h(Slate, { table }),
    hand &&
      h(
        "div",
        { class: `stage ${turn ? "" : "finished"} ${shut ? "shut" : ""}` },
        h(Box, box, h(Tray, { table, hand, moves })),
      ),
    h(
      "div",
      { class: "aside stack" },
      h(
        "div",
        { role: "status" },
        moves.thinking && h("p", { class: "hint card" }, gettext("Working it out…")),
        moves.hint &&
          h(Lazy, { load: loadHint, props: { hint: moves.hint, stakes: state.settings.stakes, moves } }),
      ),
      !hand && view.result && h(RoundResult, { state, you: view.you }),
      h(Scoreboard, { view }),
      extras(state),
      h(WaitingOn, { table }),
      sheetLink(state),
    ),
    h(Actions, { table, turn, moves }),
  );
}
