/** Holds a game's record against its own seed, and against what this phone saw while it was played. */

import { fill, gettext, list, ngettext } from "../lib/i18n.js";
import { commitmentOf, diceOf } from "./dice.js";

/**
 * @typedef {import("./types.js").GameRecord} GameRecord
 * @typedef {import("./types.js").Rolled} Rolled
 * @typedef {import("../lib/witness.js").Witness} Witness
 * @typedef {{outcome: "holds" | "fails" | "unseen", text: string}} Finding
 */

/** @type {(text: string) => Finding} */
const holds = (text) => ({ outcome: "holds", text });
/** @type {(text: string) => Finding} */
const fails = (text) => ({ outcome: "fails", text });
/** @type {(text: string) => Finding} */
const unseen = (text) => ({ outcome: "unseen", text });

/** @type {(record: GameRecord, seen: Witness | null) => Finding[]} */
export function findings(record, seen) {
  const seed = record.seed ?? "";
  if (!/^[0-9a-f]{64}$/.test(seed)) return [fails(gettext("The record does not give the game’s seed."))];
  const rolls = record.events.filter((event) => event.type === "rolled");
  const own = [seedFinding(seed, record), rollsFinding(seed, record, rolls)];
  if (!seen) return [...own, unseen(gettext("This phone has no memory of the game to compare with."))];
  return [...own, commitmentFinding(seed, seen), saltFinding(record, seen), witnessFinding(rolls, seen)];
}

/** @type {(seed: string, record: GameRecord) => Finding} */
function seedFinding(seed, { commitment }) {
  return commitmentOf(seed) === commitment
    ? holds(gettext("The seed matches the record’s commitment."))
    : fails(gettext("The seed does not match the record’s commitment."));
}

/** @type {(seed: string, record: GameRecord, rolls: Rolled[]) => Finding} */
function rollsFinding(seed, { salts }, rolls) {
  const due = diceOf(seed, salts);
  for (const [index, roll] of rolls.entries()) {
    const n = index + 1;
    if (roll.n !== n) return fails(fill(gettext("Roll %(n)s is missing or out of order."), { n }));
    const dice = due(n, roll.dice.length === 1 ? 1 : 2);
    if (String(dice) !== String(roll.dice)) {
      const line = gettext("Roll %(n)s is recorded as %(recorded)s, but the seed gives %(due)s.");
      return fails(fill(line, { n, recorded: list(roll.dice), due: list(dice) }));
    }
  }
  const count = rolls.length;
  const line = ngettext(
    "%(count)s roll follows from the seed.",
    "All %(count)s rolls follow from the seed.",
    count,
  );
  return holds(fill(line, { count }));
}

/** @type {(seed: string, seen: Witness) => Finding} */
function commitmentFinding(seed, { commitment }) {
  return commitmentOf(seed) === commitment
    ? holds(gettext("The seed matches the commitment that this phone was shown."))
    : fails(gettext("This phone was shown a different commitment, so the seed has been changed."));
}

/** @type {(record: GameRecord, seen: Witness) => Finding} */
function saltFinding({ salts }, { salt }) {
  if (!salt) return unseen(gettext("This phone added no salt: it was watching, or came after the start."));
  if (salts.includes(salt)) return holds(gettext("This phone’s salt went into every roll."));
  return fails(gettext("This phone’s salt was left out. That is fair only if you moved to another phone."));
}

/** @type {(rolls: Rolled[], seen: Witness) => Finding} */
function witnessFinding(rolls, seen) {
  const watched = Object.entries(seen.rolls);
  for (const [n, dice] of watched) {
    if (String(rolls[Number(n) - 1]?.dice) !== String(dice)) {
      const line = gettext("This phone saw %(dice)s on roll %(n)s, and the record says otherwise.");
      return fails(fill(line, { n, dice: list(dice) }));
    }
  }
  if (rolls.length && !watched.length) return unseen(gettext("This phone saw none of the rolls."));
  const line = gettext("This phone saw %(seen)s of the %(count)s rolls, and the record has the same dice.");
  return holds(fill(line, { seen: watched.length, count: rolls.length }));
}
