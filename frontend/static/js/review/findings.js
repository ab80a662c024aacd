/** Holds a game's record against its own seed, and against what this phone saw while it was played. */

import { fill, gettext, list, ngettext } from "../lib/i18n.js";
import { rollKey } from "../lib/witness.js";
import { commitmentOf, diceOf } from "./dice.js";

/**
 * @import {Witness} from "../lib/witness.js"
 * @import {GameRecord, Rolled} from "./types.js"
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
  if (!/^[0-9a-f]{64}$/.test(seed)) return [fails(gettext("The game’s secret number has not been shown."))];
  const rolls = record.events.filter((event) => event.type === "rolled");
  const own = [seedFinding(seed, record), rollsFinding(seed, record, rolls)];
  if (!seen)
    return [...own, unseen(gettext("This phone did not follow the game, so has nothing to compare."))];
  return [
    ...own,
    commitmentFinding(seed, seen),
    saltFinding(record, seen),
    witnessFinding(record, rolls, seen),
  ];
}

/** @type {(seed: string, record: GameRecord) => Finding} */
function seedFinding(seed, { commitment }) {
  return commitmentOf(seed) === commitment
    ? holds(gettext("The dice came from a secret number, which matches its fingerprint."))
    : fails(gettext("The game’s secret number does not match its fingerprint."));
}

/** @type {(seed: string, record: GameRecord, rolls: Rolled[]) => Finding} */
function rollsFinding(seed, { salts, settings }, rolls) {
  const due = diceOf(seed, salts);
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const [index, roll] of rolls.entries()) {
    const thrower = rollKey(settings, { player: roll.player, n: 0 });
    counts.set(thrower, (counts.get(thrower) ?? 0) + 1);
    const n = index + 1;
    if (roll.n !== counts.get(thrower)) {
      return fails(fill(gettext("Roll %(n)s is missing or out of order."), { n }));
    }
    const dice = due(rollKey(settings, roll), roll.dice.length === 1 ? 1 : 2);
    if (String(dice) !== String(roll.dice)) {
      const line = gettext("Roll %(n)s is recorded as %(recorded)s, but should have been %(due)s.");
      return fails(fill(line, { n, recorded: list(roll.dice), due: list(dice) }));
    }
  }
  const count = rolls.length;
  const line = ngettext(
    "%(count)s roll follows from that number.",
    "All %(count)s rolls follow from that number.",
    count,
  );
  return holds(fill(line, { count }));
}

/** @type {(seed: string, seen: Witness) => Finding} */
function commitmentFinding(seed, { commitment }) {
  return commitmentOf(seed) === commitment
    ? holds(gettext("This phone was shown the same fingerprint at the table."))
    : fails(gettext("This phone was shown another fingerprint, so the secret number has been changed."));
}

/**
 * A seat's later salt replaces its earlier one, so a salt can rightly be missing. The last one cannot.
 * @type {(record: GameRecord, seen: Witness) => Finding}
 */
function saltFinding({ salts }, { salt }) {
  if (!salt) return unseen(gettext("This phone did not help to shake the dice: it watched, or came late."));
  if (salts.includes(salt)) return holds(gettext("This phone helped to shake the dice for every roll."));
  if (!salts.length) return fails(gettext("This phone helped to shake the dice, and its part was left out."));
  return unseen(
    gettext(
      "This phone’s part in shaking the dice was replaced. That is normal if your seat was opened on another phone: check there. If it was not, ask the host.",
    ),
  );
}

/** @type {(record: GameRecord, rolls: Rolled[], seen: Witness) => Finding} */
function witnessFinding({ settings }, rolls, seen) {
  const recorded = new Map(rolls.map((roll) => [rollKey(settings, roll), roll.dice]));
  const watched = Object.entries(seen.rolls);
  const changed = watched.find(([key, dice]) => String(recorded.get(key)) !== String(dice));
  if (changed) {
    const line = gettext("This phone saw a roll of %(dice)s, and the record says otherwise.");
    return fails(fill(line, { dice: list(changed[1]) }));
  }
  if (rolls.length && !watched.length) return unseen(gettext("This phone saw none of the rolls."));
  const count = rolls.length;
  const line = ngettext(
    "This phone saw %(seen)s of %(count)s roll, and the record has the same dice.",
    "This phone saw %(seen)s of the %(count)s rolls, and the record has the same dice.",
    count,
  );
  return holds(fill(line, { seen: watched.length, count }));
}
