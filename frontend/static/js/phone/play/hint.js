/** A hint shows its working: what the solver plays for, and what every legal move is worth. */

import { button } from "../../lib/controls.js";
import { FIGURES, gettext, percent } from "../../lib/i18n.js";
import { money } from "../../lib/money.js";
import { h, useEffect, useRef } from "../../lib/preact.js";

/** @import {Hint, HintOption, Stakes} from "../../lib/types.js" */

/** @type {Record<string, string>} */
const OBJECTIVES = {
  shut: gettext("Chance of shutting the box"),
  mean: gettext("Average score: lower is better"),
  round: gettext("Chance of winning the round"),
  stakes: gettext("Average winnings this round"),
  game: gettext("Chance of winning the game"),
};

/** @type {(value: number, objective: string, stakes: Stakes) => string} */
function worth(value, objective, stakes) {
  if (objective === "mean")
    return value.toLocaleString(FIGURES, { minimumFractionDigits: 2, maximumFractionDigits: 2 });
  if (objective !== "stakes") return percent(value, 1);
  // An expected value can be a fraction of the smallest unit.
  return money(value, stakes, { signed: true, bare: true, finer: stakes.decimals ? 1 : 2 });
}

/** @param {HintOption} option */
const moveName = ({ tiles, dice }) =>
  tiles?.join(" + ") ?? (dice === 1 ? gettext("One die") : gettext("Two dice"));

/** @param {{hint: Hint, stakes: Stakes, moves: import("./turn.js").Moves}} props */
export function HintCard({ hint, stakes, moves }) {
  const card = useRef(/** @type {HTMLDivElement | null} */ (null));
  useEffect(() => {
    card.current?.querySelector(".best")?.scrollIntoView({ block: "nearest" });
  }, [hint]);
  const drawOption = (/** @type {HintOption} */ option) => {
    const best = moveName(option) === moveName(hint);
    const play = () => (option.tiles ? moves.choose(option.tiles) : moves.roll?.(option.dice ?? 2));
    const label = [
      h("span", null, moveName(option), " ", best && h("small", null, gettext("best"))),
      " ",
      h("span", null, worth(option.value, hint.objective, stakes)),
    ];
    return h("li", null, button(label, play, best ? "best" : ""));
  };
  return h(
    "div",
    { class: "hint card", ref: card },
    h("p", null, OBJECTIVES[hint.objective], " ", !hint.exact && h("em", null, gettext("(not exact)"))),
    h("ul", { class: "bare" }, hint.options.map(drawOption)),
  );
}
