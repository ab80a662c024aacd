/** Keeping score for a real box: whose score is being taken down, and the round so far. */

import { button } from "../lib/controls.js";
import { fill, gettext } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { loadStylesheet } from "../lib/stylesheet.js";
import { nameOf } from "../table/story.js";
import { isTogether, ownTurn, turnsOf } from "../table/turns.js";
import { Entry, LookingOn } from "./entry.js";
import { reopenButton } from "./reopen.js";

loadStylesheet("pad");

/**
 * @import {Table} from "../phone/context.js"
 * @import {ComponentChild as Child} from "preact"
 */

/** @param {{table: Table}} props */
export function ScorePad({ table }) {
  const { state, view, host, store, act } = table;
  const { game, round } = state;
  const [chosen, setChosen] = useState({ round: "", seat: "" });
  if (!round) return null;
  const roundKey = `${game?.number}/${round.number}`;
  const choose = (seat = "") => setChosen({ round: roundKey, seat });
  const seat = chosen.round === roundKey ? chosen.seat : "";

  const turns = turnsOf(state).filter(({ player }) => host || view.you.includes(player));
  const mending = host && seat in round.boxes ? seat : null;
  const turn = turns.find(({ player }) => player === seat) ?? ownTurn(state, view.you) ?? turns[0];
  /** @param {import("../lib/types.js").Command} command */
  async function send({ type, ...fields }) {
    store.hurry(turn?.player ?? "");
    if (await act(type, fields)) choose();
  }
  const { undoable, skipped, step } = round;
  const undo =
    host &&
    button(
      undoable && skipped.includes(undoable) ? gettext("Undo skip") : gettext("Undo score"),
      undoable && step !== null ? () => send({ type: "undo_score", step, by: host }) : null,
    );

  function main() {
    if (mending && step !== null) {
      const command = /** @type {const} */ ({ type: "mend_score", player: mending, step, by: host });
      const other = button(gettext("Cancel"), () => choose());
      return h(Entry, { key: `${roundKey}/${mending}`, table, player: mending, command, send, other });
    }
    if (turn) {
      const command = /** @type {const} */ ({ type: "score", step: turn.step, by: host ?? turn.player });
      return h(Entry, { key: turn.step, table, player: turn.player, turn, command, send, other: undo });
    }
    if (turnsOf(state).length) return h(LookingOn, { state });
    const confirm = host && step !== null ? () => send({ type: "confirm_round", step, by: host }) : null;
    return h(Confirming, { state, confirm, undo });
  }
  return h(
    "div",
    { class: "score-pad stack" },
    main(),
    host && h(Seats, { state, current: mending ?? turn?.player, choose }),
    host &&
      h("div", { class: "buttons" }, turn && !mending && skipButton(table, turn, host), reopenButton(table)),
  );
}

/** @type {(table: Table, turn: import("../lib/types.js").Turn, host: string) => Child} */
function skipButton({ state, open }, { player, step }, host) {
  const name = nameOf(state, player);
  const label = fill(gettext("Skip %(name)s"), { name });
  const note = fill(gettext("%(name)s sits out until someone sits them in again."), { name });
  return button(label, () => open({ title: label, label, note, command: { type: "skip", step, by: host } }));
}

/**
 * The scores that can be changed, and with several boxes also the players who have none yet.
 * @param {{state: Table["state"], current: string | undefined, choose: (seat: string) => void}} props
 */
function Seats({ state, current, choose }) {
  const { scores = {}, seats = [], skipped = [] } = state.round ?? {};
  const listed = seats.filter((seat) => seat in scores || seat in state.turns);
  if (!listed.length || !state.offers.scored) return null;
  const title = isTogether(state)
    ? gettext("Tap a name to take or change a score")
    : gettext("Tap a score to change it");
  const drawSeat = (/** @type {string} */ seat) =>
    button(
      [
        h("bdi", null, nameOf(state, seat)),
        " ",
        h("b", null, scores[seat] ?? "–"),
        skipped.includes(seat) && [" ", h("small", null, gettext("skipped"))],
      ],
      () => choose(seat),
      "",
      {
        key: seat,
        "aria-pressed": seat === current,
      },
    );
  return h(
    "fieldset",
    { class: "score-seats" },
    h("legend", null, title),
    h("div", { class: "row" }, listed.map(drawSeat)),
  );
}

/** @param {{state: Table["state"], confirm: (() => void) | null, undo: Child}} props */
function Confirming({ state, confirm, undo }) {
  const ask = state.offers.scored ? gettext("Are the scores right?") : gettext("The tug is decided");
  return [
    h(
      "div",
      { class: "baize score-check", role: "status" },
      h("p", { class: "score-ask" }, ask),
      !confirm && gettext("The host will confirm the round."),
    ),
    confirm &&
      h("div", { class: "buttons" }, undo, button(gettext("Confirm the round"), confirm, "primary big")),
  ];
}
