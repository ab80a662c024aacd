import assert from "node:assert/strict";
import { test } from "node:test";
import { worthLine } from "../../frontend/static/js/puzzle/words.js";
import { stakeLine } from "../../frontend/static/js/rules/words.js";
import { noWayLine } from "../../frontend/static/js/table/story.js";

const RULES = { tiles: 9, start: null, pay: "any", first: null, unlucky: null };
const WHOLE_BOX = [1, 2, 3, 4, 5, 6, 7, 8, 9];

for (const [line, rules, dice, open] of [
  ["The 2 must go first, and this roll cannot shut it.", { first: 2 }, [1, 3], WHOLE_BOX],
  ["No way to make 4.", { first: 2 }, [1, 3], [7, 8]],
  ["No way to make 9 with two tiles at most.", { pay: "two_at_most" }, [4, 5], [1, 2, 3, 4]],
  ["One tile a roll, and there is no 3 or 6.", { pay: "jackpot" }, [3, 3], [2, 4]],
  ["Unlucky 7!", { unlucky: 7 }, [3, 4], WHOLE_BOX],
]) {
  test(`a house rule is named when it ends a turn: ${line}`, () => {
    assert.equal(noWayLine({ settings: { rules: { ...RULES, ...rules } } }, dice, open), line);
  });
}

const WINNER_ONLY = { prizes: [100], kitty: 0 };
const SHARED = { prizes: [70, 30], kitty: 10 };
const SHARES = "10% of the prize money goes to the kitty first. Prizes: 70% to 1st and 30% to 2nd.";
const ENTRY = "£5.00 to enter the night, paid once at your first roll.";

for (const [name, game, terms, night, line] of [
  ["the settings' before a night", 0, SHARED, null, `${ENTRY} ${SHARES}`],
  ["the open pool's, whatever the settings say", 0, WINNER_ONLY, SHARED, `${ENTRY} ${SHARES}`],
  ["not those set after the pool opened", 0, SHARED, WINNER_ONLY, ENTRY],
  ["said once if a game's are the same", 100, SHARED, SHARED, `£1.00 a game. ${ENTRY} ${SHARES}`],
  [
    "kept apart from a game's that differ",
    100,
    SHARED,
    WINNER_ONLY,
    `£1.00 a game. ${SHARES} ${ENTRY} The night’s pool goes to its champion.`,
  ],
]) {
  test(`an entry's terms are ${name}`, () => {
    const stakes = { unit: "£", decimals: 2, game, night: 500, ...terms };
    const state = { settings: { stakes }, offers: { staked: true, ante: 0, most_lost: 0 }, door: {}, night };
    assert.equal(stakeLine(state), `${line} Shutbox keeps the tally and moves no money.`);
  });
}

for (const [value, shown] of [
  [0, "0.0%"],
  [0.000031, "0.0031%"],
  [0.0005, "0.05%"],
  [0.25, "25.0%"],
]) {
  test(`a chance of ${value} is shown as ${shown}`, () => {
    assert.equal(worthLine({ aim: { objective: "win" }, answers: [] }, { value }), `${shown} chance to win`);
  });
}
