/** Settings while they are being edited: what was typed stays text until the form is sent. */

import { fill, gettext } from "../lib/i18n.js";

/**
 * @typedef {import("../lib/types.js").Settings} Settings
 * @typedef {ReturnType<typeof draftOf>} Draft
 * @typedef {{draft: Draft, change: (part: Partial<Draft>) => void}} SectionProps
 */

/** @type {(amount: number, decimals: number) => string} */
const typedAmount = (amount, decimals) => (amount ? (amount / 10 ** decimals).toFixed(decimals) : "");

/** @param {Settings} settings */
export function draftOf({ rules, format, stakes, ...table }) {
  return {
    rules,
    kind: format.kind,
    rounds: String(format.rounds ?? 1),
    endless: format.rounds === null,
    limit: String(format.limit ?? ""),
    equalTurns: format.equal_turns,
    roundStake: typedAmount(stakes.round, stakes.decimals),
    gameStake: typedAmount(stakes.game, stakes.decimals),
    tie: stakes.tie,
    unit: stakes.unit,
    decimals: stakes.decimals,
    table,
  };
}

/** @param {Draft} draft */
export const countsRounds = ({ kind, endless }) => kind === "totals" || (kind === "rounds" && !endless);

/** @param {Draft} draft */
export const hasLimit = ({ kind }) => kind === "knockout" || kind === "race";

/**
 * What to send. Fields that the chosen format hides are left at rest, so they can cause no refusal.
 * @param {Draft} draft
 * @param {Settings} before
 */
export function settingsOf(draft, before) {
  const { rules, kind, tie, unit, decimals } = draft;
  /** @type {(typed: string, was: number) => number | {typed: string}} */
  const amount = (typed, was) => {
    if (!typed.trim()) return 0;
    const untouched = decimals === before.stakes.decimals && typed === typedAmount(was, decimals);
    return untouched ? was : { typed };
  };
  const unnumbered = kind === "rounds" ? null : 1;
  return {
    ...draft.table,
    rules,
    format: {
      kind,
      rounds: countsRounds(draft) ? whole(draft.rounds, gettext("Number of rounds")) : unnumbered,
      limit: hasLimit(draft) && draft.limit.trim() ? whole(draft.limit, gettext("Limit")) : null,
      equal_turns: draft.equalTurns && kind !== "tug",
    },
    stakes: {
      round: kind === "tug" ? 0 : amount(draft.roundStake, before.stakes.round),
      game: amount(draft.gameStake, before.stakes.game),
      tie,
      unit,
      decimals,
    },
  };
}

/** @type {(typed: string, field: string) => number} */
function whole(typed, field) {
  const text = typed.normalize("NFKC").trim();
  if (/^\d{1,3}([, ]\d{3})+$|^\d+$/.test(text)) return Number(text.replace(/\D/g, ""));
  throw new Error(fill(gettext("“%(field)s” needs a whole number, such as 5."), { field }));
}
