import { api } from "../lib/api.js";
import { fill, gettext, isolate } from "../lib/i18n.js";
import { money } from "../lib/money.js";
import { h, useEffect, useState } from "../lib/preact.js";
import { nameOf, roundLine } from "../table/story.js";

/**
 * The latest round: who took it, and what it cost or paid the players on this phone.
 * @param {{state: import("../lib/types.js").State, you: string[]}} props
 */
export function RoundResult({ state, you }) {
  const round = state.last_round;
  if (!round) return null;
  const { stakes, format } = state.settings;
  const paid = round.seats.filter((id) => round.net[id] && (you.includes(id) || round.winners.includes(id)));
  const lines = paid.map(
    (id) => `${isolate(nameOf(state, id))} ${money(round.net[id], stakes, { signed: true })}`,
  );
  if (round.carried && !state.game?.over) {
    lines.push(fill(gettext("%(amount)s stays in the pool"), { amount: money(round.carried, stakes) }));
  }
  return h(
    "div",
    { class: "result" },
    format.kind !== "tug" && h("p", { class: "caption" }, roundLine(state)),
    lines.length > 0 && h("p", { class: "paid" }, lines.join(" · ")),
  );
}

/**
 * Someone who plays alone is playing against their own record.
 * @param {{state: import("../lib/types.js").State}} props
 */
export function PersonalBest({ state: { code, game } }) {
  const [line, setLine] = useState("");
  const seats = Object.keys(game?.totals ?? {});
  useEffect(() => {
    if (seats.length !== 1) return;
    api(`/tables/${code}/players/${seats[0]}/best`).then(
      ({ best, previous_best: before }) => {
        if (best === null || before === null) return;
        setLine(
          best < before
            ? gettext("A new personal best!")
            : fill(gettext("Personal best: %(best)s"), { best }),
        );
      },
      () => {}, // The result stands without it.
    );
  }, [game?.number]);
  return line && seats.length === 1 ? h("p", { class: "caption" }, line) : null;
}
