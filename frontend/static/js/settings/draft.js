/** Settings while they are being edited: what was typed stays text until the form is sent. */

import { fill, gettext, language } from "../lib/i18n.js";

/**
 * @import {Settings} from "../lib/types.js"
 * @typedef {ReturnType<typeof draftOf> & import("./nights.js").Extras} Draft
 *
 * @typedef {object} Choices What the server offers, from games/web/choices.py.
 * @property {{name: string, about: string, rules: Settings["rules"]}[]} boxes
 * @property {{key: string, name: string, about: string, settings: Settings}[]} nights
 * @property {number[]} clocks
 * @property {Record<string, any[]>} rules The values that each house rule can take.
 * @property {number[]} decimals
 * @property {Record<string, string[]>} reads The settings that each format heeds.
 *
 * @typedef {object} SectionProps
 * @property {Draft} draft
 * @property {Choices} choices
 * @property {import("../lib/types.js").State} [state] Missing while the table has yet to be opened.
 * @property {(setting: string) => boolean} reads
 * @property {<Part extends keyof Draft>(part: Part, change: Partial<Draft[Part]>) => void} change
 */

/** @type {(amount: number, decimals: number) => string} */
const typedAmount = (amount, decimals) => (amount ? (amount / 10 ** decimals).toFixed(decimals) : "");

/** @param {Settings} settings */
export function draftOf({ rules, format, stakes, ...table }) {
  const [round, game, night] = [stakes.round, stakes.game, stakes.night].map((amount) =>
    typedAmount(amount, stakes.decimals),
  );
  const shares = {
    prizes: stakes.prizes.length > 1 ? stakes.prizes.join(", ") : "",
    kitty: String(stakes.kitty || ""),
  };
  const typed = { rounds: String(format.rounds ?? 1), limit: String(format.limit ?? "") };
  return {
    rules,
    format: { ...format, ...typed, endless: format.rounds === null },
    stakes: { ...stakes, round, game, night, ...shares },
    table,
  };
}

/**
 * The settings to send. Fields that the format hides get neutral values, so they can cause no refusal.
 * @type {(section: SectionProps, before: Settings, owner: boolean) => import("../lib/types.js").SettingsChange}
 */
export function settingsOf({ draft: { rules, format, stakes, table }, reads }, before, owner) {
  /** @param {"round" | "game" | "night"} pool */
  function amount(pool) {
    const [typed, was] = [stakes[pool].trim(), before.stakes];
    const untouched = stakes.decimals === was.decimals && typed === typedAmount(was[pool], was.decimals);
    return untouched ? was[pool] : typed ? { typed, language } : 0;
  }
  const rounds = () => (reads("rounds") ? whole(format.rounds, gettext("Number of rounds")) : 1);
  const { real_dice, ...running } = table;
  const pools = { round: reads("ante") ? amount("round") : 0, game: amount("game"), night: amount("night") };
  return {
    ...running,
    ...(owner && { real_dice, stakes: { ...stakes, ...pools, ...sharesOf(stakes) } }),
    rules,
    format: {
      kind: format.kind,
      rounds: format.endless && reads("endless") ? null : rounds(),
      limit: reads("limit") && format.limit.trim() ? whole(format.limit, gettext("Limit")) : null,
      play: format.play,
      tie_break: reads("tie_break") && format.tie_break,
      equal_turns: reads("equal_turns") && format.equal_turns,
    },
  };
}

/**
 * Percentages as people write them: "50, 30, 20", "50/30/20" or "50% 30% 20%".
 * @param {Draft["stakes"]} stakes
 */
function sharesOf({ prizes, kitty }) {
  const shares = prizes.split(/[\s,;:/%،٪+-]+/).filter(Boolean);
  const taken = kitty.replace(/[%٪]/, "").trim();
  return {
    prizes: shares.length ? shares.map((share) => whole(share, gettext("Prizes, in per cent"))) : [100],
    kitty: taken ? whole(taken, gettext("The kitty’s share, in per cent")) : 0,
  };
}

/** @type {(typed: string, field: string) => number} */
function whole(typed, field) {
  const text = typed
    .normalize("NFKC")
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16)) // Arabic and Persian digits.
    .trim();
  if (/^\d{1,3}([, ]\d{3})+$|^\d+$/.test(text)) return Number(text.replace(/\D/g, ""));
  throw new Error(fill(gettext("“%(field)s” needs a whole number, such as 5."), { field }));
}
