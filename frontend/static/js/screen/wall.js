/** Everyone's box at once, for a round that is played together. */

import { crowned, placesOf } from "../board/places.js";
import { chanceText } from "../board/scoreboard.js";
import { isAway } from "../board/standings.js";
import { colourOf } from "../lib/colours.js";
import { fill, gettext, language, number } from "../lib/i18n.js";
import { h, useMemo, useRef } from "../lib/preact.js";
import { formatOf } from "../rules/formats.js";
import { shownName } from "../table/story.js";
import { Card } from "./card.js";
import { amountText, endsStage, gameIsStaked, isDecider, roundOnShow } from "./words.js";

/** @import {Shown} from "./words.js" */

const ROOMY_SEATS = 6;
const TIGHT_SEATS = 30;
/** More than this could not be read, so a bigger crowd shows the boxes that matter and a light for each seat. */
const MOST_CARDS = 64;
const PICKED_CARDS = 35;
const LEADERS = 5;
/** The wall's size in rem, and the least that a card needs in em. */
const WALL = { width: 61.6, height: 26.5, lights: 3 };
const CARD = { width: 10.6, height: 4.5, note: 1.2 };
const ROOMY_CARD = { width: 15, height: 11, note: 1.2 };

/** @param {Shown} props */
export function Wall({ view, state }) {
  const round = roundOnShow({ view, state });
  const players = useMemo(() => byName(state.players), [state.players]);
  const seats = [...players.keys()].filter((id) => view.boxes[id]);
  /** @type {Record<string, number>} */
  const scores = { ...round?.scores };
  // A shut box is marked as soon as it is cheered, though its state is held back until afterwards.
  for (const id of seats) if (view.boxes[id].ending?.reason === "shut_box") scores[id] = 0;
  const places = placesOf(state);
  const decider = isDecider(state) && !view.result && !state.game?.over;
  const level = endsStage({ view, state });
  const shown = usePicked(seats, scores, decider || level ? scores : places, view);
  if (!round) return null;

  const lowest = Math.min(...Object.values(scores));
  // Seats that passed the limit together may yet have won, or be in a tie-break.
  const spared = [...(state.game?.winners ?? []), ...(state.game?.tied ?? [])];
  const knockedOut = "out" in round ? round.out.filter((id) => !spared.includes(id)) : [];
  const [roomy, crowded] = [seats.length <= ROOMY_SEATS, shown.length < seats.length];
  const notes = shown.map((id) => noteOn(players.get(id), { view, state }, seats.length));
  const tight = seats.length > TIGHT_SEATS;
  const noted = !decider || notes.some(Boolean);
  const bests = seats.length > 1 ? seats.filter((id) => scores[id] === lowest) : [];
  const crowns = decider ? bests : crowned(state, places);
  const going = view.result ? [] : (state.game?.stage?.going ?? []).filter((id) => id in scores);
  const staked = !decider && gameIsStaked(state);
  const cards = shown.map((id, index) =>
    h(Card, {
      key: id,
      id,
      name: shownName(players.get(id) ?? { name: "", level: null }),
      count: state.settings.rules.tiles,
      box: view.boxes[id],
      score: scores[id],
      best: bests.includes(id),
      crown: crowns.includes(id),
      going: going.includes(id),
      place: decider || seats.length < 2 || (level && !knockedOut.includes(id)) ? undefined : places[id],
      amount: staked ? amountText(state, state.game?.net[id]) : undefined,
      out: knockedOut.includes(id),
      note: going.includes(id) ? gettext("going out") : noted ? notes[index] : undefined,
      roomy,
      tight,
    }),
  );
  const card = roomy ? ROOMY_CARD : CARD;
  const tall = card.height + (noted && !tight ? card.note : 0);
  const style = fit(cards.length, card.width, tall, WALL.height - (crowded ? WALL.lights : 0));
  /** @param {string} id */
  const isLit = (id) => (view.result ? !knockedOut.includes(id) : !(id in scores));
  /** @param {string} id */
  const light = (id) => h("i", { class: isLit(id) ? "lit" : "", style: { "--colour": colourOf(id) } });
  return h(
    "div",
    { class: style["--rows"] === 1 ? "tv-wall one-row" : "tv-wall" },
    h("div", { class: "tv-seats", style }, cards),
    crowded && h("div", { class: "tv-lights", style: { "--seats": seats.length } }, seats.map(light)),
  );
}

/**
 * Cards are in order of name, not of play, which rotates. A player's box then stays in one place.
 * @param {import("../lib/types.js").Player[]} players
 */
function byName(players) {
  const { compare } = new Intl.Collator(language, { numeric: true });
  const sorted = [...players].sort((a, b) => compare(a.name, b.name));
  return new Map(sorted.map((player) => [player.id, player]));
}

/**
 * The columns that make the cards biggest.
 * @type {(count: number, width: number, height: number, room: number) => Record<string, string | number>}
 */
function fit(count, width, height, room) {
  const layouts = Array.from({ length: count }, (_, index) => {
    const [columns, rows] = [index + 1, Math.ceil(count / (index + 1))];
    return { columns, rows, em: Math.min(WALL.width / columns / width, room / rows / height) };
  });
  const { columns = 1, rows = 1, em = 1 } = layouts.sort((a, b) => b.em - a.em)[0] ?? {};
  return { fontSize: `${em}rem`, "--columns": columns, "--rows": rows, "--tallest": `${height * 1.25}em` };
}

/**
 * The seats that get a card: the leaders, then those still playing. A seat that stays keeps its position.
 * @type {(seats: string[], scores: Record<string, number>, ranks: Record<string, number>, view: Shown["view"]) => string[]}
 */
function usePicked(seats, scores, ranks, { boxes, result }) {
  const slots = useRef(/** @type {string[]} */ ([]));
  if (seats.length <= MOST_CARDS) return seats;
  const ranked = seats.filter((id) => id in ranks).sort((a, b) => ranks[a] - ranks[b]);
  const finished = ranked.filter((id) => id in scores);
  if (result) return finished.slice(0, PICKED_CARDS);

  const had = new Set(slots.current);
  const playing = seats
    .filter((id) => !(id in scores))
    .sort((a, b) => Number(had.has(b)) - Number(had.has(a)) || boxes[a].open.length - boxes[b].open.length);
  const wanted = [...new Set([...ranked.slice(0, LEADERS), ...playing, ...finished])].slice(0, PICKED_CARDS);
  const fresh = wanted.filter((id) => !had.has(id));
  slots.current = wanted.map((_, slot) =>
    wanted.includes(slots.current[slot]) ? slots.current[slot] : (fresh.shift() ?? ""),
  );
  return slots.current;
}

/** @type {(player: import("../lib/types.js").Player | undefined, shown: Shown, seats: number) => string} */
function noteOn(player, { view, state }, seats) {
  const { game, settings, turns } = state;
  if (!player || !game) return "";
  const { id } = player;
  const chance = seats <= ROOMY_SEATS && !view.result ? view.chances?.chances[id] : undefined;
  const [total, wins] = [(game.stage?.totals ?? game.totals)[id], game.wins[id]];
  const { tally, staged } = formatOf(settings);
  // A cup's stage totals are reset as the stage ends, which is while its result is on show.
  const earlier = ((staged ? game.stage?.round : roundOnShow({ view, state })?.number) ?? 1) > 1;
  const waiting = !view.result && turns[id];
  return [
    earlier && tally === "total" && fill(gettext("Total %(total)s"), { total: total ?? 0 }),
    earlier && tally === "wins" && wins && fill(gettext("Won %(wins)s"), { wins: number(wins, 2) }),
    chance !== undefined &&
      fill(gettext("%(chance)s to win"), { chance: chanceText(chance, view.chances?.exact) }),
    seats <= ROOMY_SEATS && waiting && !settings.real_dice && isAway(player, view) && gettext("away"),
  ]
    .filter(Boolean)
    .join(" · ");
}
