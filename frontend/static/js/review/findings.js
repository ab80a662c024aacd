/** Checks a game's record against its own seed, and against what this phone saw while it was played. */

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

/**
 * The part of a game that was played under one seed. A restore begins another.
 * @typedef {{commitment: string, seed: string | null, rolls: Rolled[]}} Stretch
 * @type {(record: GameRecord) => Stretch[]}
 */
export function stretchesOf({ commitment, seed, events }) {
  /** @type {Stretch[]} */
  const stretches = [{ commitment, seed, rolls: [] }];
  for (const event of events) {
    const current = stretches[stretches.length - 1];
    if (event.type === "rolled") current.rolls.push(event);
    if (event.type !== "reseeded") continue;
    current.seed = event.former;
    stretches.push({ commitment: event.commitment, seed, rolls: [] });
  }
  return stretches;
}

/** @type {(record: GameRecord, notes: Witness[]) => Finding[]} */
export function findings(record, notes) {
  if (!/^[0-9a-f]{64}$/.test(record.seed ?? ""))
    return [fails(gettext("The game’s secret number has not been shown."))];
  const stretches = stretchesOf(record);
  const own = [...restoreFindings(stretches), seedFinding(stretches), rollsFinding(record, stretches)];
  // A restore undoes whatever was played after its backup, and those games' numbers are used again.
  const commitments = stretches.map(({ commitment }) => commitment);
  const restores = [record.restored ?? null, ...commitments.slice(1)];
  const seen = notes.filter(
    (note) => commitments.includes(note.commitment) || restores.includes(note.restored ?? null),
  );
  if (!seen.length) {
    const why = notes.length
      ? gettext(
          "The table was restored from a backup after this phone was last there, so it has nothing to compare.",
        )
      : gettext("This phone did not follow the game, so has nothing to compare.");
    return [...own, unseen(why)];
  }
  return [
    ...own,
    commitmentFinding(stretches, seen),
    saltFinding(record, seen.find(({ salt }) => salt) ?? seen[0]),
    witnessFinding(record, stretches, seen),
  ];
}

/** @type {(stretches: Stretch[]) => Finding[]} */
function restoreFindings(stretches) {
  if (stretches.length === 1) return [];
  const restored = holds(
    gettext("The game was restored from a backup, and went on under a new secret number."),
  );
  const count = stretches.flatMap(({ seed, rolls }) => (seed ? [] : rolls)).length;
  const lost = ngettext(
    "The secret number from before then is not known here, so %(count)s roll cannot be worked out again.",
    "The secret number from before then is not known here, so %(count)s rolls cannot be worked out again.",
    count,
  );
  return count ? [restored, unseen(fill(lost, { count }))] : [restored];
}

/** @type {(stretches: Stretch[]) => Finding} */
function seedFinding(stretches) {
  return stretches.every(({ seed, commitment }) => !seed || commitmentOf(seed) === commitment)
    ? holds(gettext("The dice came from a secret number, which matches its fingerprint."))
    : fails(gettext("The game’s secret number does not match its fingerprint."));
}

/** @type {(record: GameRecord, stretches: Stretch[]) => Finding} */
function rollsFinding({ salts, settings }, stretches) {
  const rolls = stretches.flatMap(({ seed, rolls }) => {
    const due = seed ? diceOf(seed, salts) : null;
    return rolls.map((roll) => ({ roll, due }));
  });
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const [index, { roll, due }] of rolls.entries()) {
    const thrower = rollKey(settings, { player: roll.player, n: 0 });
    counts.set(thrower, (counts.get(thrower) ?? 0) + 1);
    const n = index + 1;
    if (roll.n !== counts.get(thrower)) {
      return fails(fill(gettext("Roll %(n)s is missing or out of order."), { n }));
    }
    const dice = due?.(rollKey(settings, roll), roll.dice.length === 1 ? 1 : 2);
    if (dice && String(dice) !== String(roll.dice)) {
      const line = gettext("Roll %(n)s is recorded as %(recorded)s, but should have been %(due)s.");
      return fails(fill(line, { n, recorded: list(roll.dice), due: list(dice) }));
    }
  }
  const count = rolls.filter(({ due }) => due).length;
  const line = ngettext(
    "%(count)s roll follows from that number.",
    "All %(count)s rolls follow from that number.",
    count,
  );
  return holds(fill(line, { count }));
}

/** @type {(stretches: Stretch[], seen: Witness[]) => Finding} */
function commitmentFinding(stretches, seen) {
  const genuine = stretches.map(({ seed, commitment }) => (seed ? commitmentOf(seed) : commitment));
  return seen.every(({ commitment }) => genuine.includes(commitment))
    ? holds(gettext("This phone was shown the same fingerprint at the table."))
    : fails(gettext("This phone was shown another fingerprint, so the secret number has been changed."));
}

/**
 * A seat's later salt replaces its earlier one, so only the last salt that it sent must be in the record.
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

/** @type {(record: GameRecord, stretches: Stretch[], seen: Witness[]) => Finding} */
function witnessFinding({ settings }, stretches, seen) {
  const rolls = stretches.flatMap((stretch) => stretch.rolls);
  const recorded = new Map(rolls.map((roll) => [rollKey(settings, roll), roll.dice]));
  const watched = seen.flatMap((note) => {
    const cutShort = stretches.slice(0, -1).find(({ commitment }) => commitment === note.commitment);
    const kept = cutShort?.rolls.map((roll) => rollKey(settings, roll));
    // Rolls that were made after the backup were undone by the restore.
    return Object.entries(note.rolls).filter(([key]) => !kept || kept.includes(key));
  });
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
