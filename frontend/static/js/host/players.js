/** The host's list of who is at the table, in seating order. */

import { button } from "../lib/controls.js";
import { fill, gettext, ngettext } from "../lib/i18n.js";
import { money } from "../lib/money.js";
import { h, useEffect, useState } from "../lib/preact.js";
import { seated } from "../phone/context.js";
import { LEVELS } from "../rules/levels.js";
import { Fold, inlineForm, SelectField, TextField } from "../settings/fields.js";
import { namesOf } from "../table/story.js";
import { FormerPlayers } from "./former.js";
import { playerButton } from "./parts.js";
import { PlayerStep } from "./player.js";

/**
 * @import {Player} from "../lib/types.js"
 * @import {Desk} from "./parts.js"
 */

/** @type {[string, string][]} */
const LEVEL_OPTIONS = Object.entries(LEVELS).map(([level, { name }]) => [level, name]);

const MOST_RESTING = 5;

/** @type {Record<string, string>} */
const STATUSES = {
  seated: "",
  sitting_out: gettext("sitting out"),
  left: gettext("has left"),
  removed: gettext("removed"),
};

/** @param {{desk: Desk, present: string[], onClose: () => void}} props */
export function PlayersTab({ desk, present, onClose }) {
  const { settings, game } = desk.state;
  const players = desk.state.players.filter(({ status }) => status !== "kitty");
  const [chosen, setChosen] = useState(/** @type {Player | null} */ (null));
  const [former, setFormer] = useState(false);
  // The state omits people who left long ago, so fall back on their entry in the full list.
  const player = players.find(({ id }) => id === chosen?.id) ?? (former ? chosen : null);
  if (player) return h(PlayerStep, { desk, player, onBack: () => setChosen(null), onClose });
  if (former) return h(FormerPlayers, { desk, onChoose: setChosen, onBack: () => setFormer(false) });
  const inTurns = settings.format.play === "turns";
  // An import can bring dozens of names that nobody has claimed.
  const resting = players.filter(({ status, phone, level }) => status !== "seated" && !phone && !level);
  const folded = resting.length > MOST_RESTING ? resting : [];
  const listed = players.filter((player) => !folded.includes(player));
  const order = listed.filter(({ status }) => status !== "removed").map(({ id }) => id);
  const count = folded.length;
  /** @param {Player} player */
  const row = (player) =>
    h(
      "li",
      { key: player.id },
      playerButton(player.name, remarks(player, present.includes(player.id), desk.state), () =>
        setChosen(player),
      ),
      inTurns && order.includes(player.id) && [-1, 1].map((way) => h(Move, { desk, order, player, way })),
    );
  return h(
    "div",
    { class: "stack" },
    h("ol", { class: "host-players bare" }, listed.map(row)),
    inTurns && game && h(NextOrder, { desk, order }),
    count > 0 &&
      h(
        Fold,
        {
          title: fill(ngettext("%(count)s more with no phone", "%(count)s more with no phone", count), {
            count,
          }),
        },
        h("ul", { class: "host-players bare" }, folded.map(row)),
      ),
    settings.real_dice ? h(AddPlayer, { desk }) : h(AddComputer, { desk }),
    desk.owning && button(gettext("People who have gone"), () => setFormer(true), "quiet"),
  );
}

/** @type {(player: Player, here: boolean, state: Desk["state"]) => string} */
function remarks(
  { id, name, host, level, phone, status, balance, benched },
  here,
  { door, settings: { stakes } },
) {
  const person = phone ? (here ? gettext("here") : gettext("away")) : gettext("no phone");
  const kind = level ? fill(gettext("%(level)s computer"), { level: LEVELS[level].name }) : person;
  return [
    host ? gettext("owner") : door.cohosts.includes(id) && gettext("co-host"),
    (benched?.why === "stakes" && gettext("yet to agree")) ||
      STATUSES[status] ||
      (!(level && name.includes(kind)) && kind),
    balance && money(balance, stakes, { signed: true }),
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * The lead passes on from game to game, so whoever is first in the list need not play first.
 * @param {{desk: Desk, order: string[]}} props
 */
function NextOrder({ desk: { state, send }, order }) {
  const [next, setNext] = useState(/** @type {string[]} */ ([]));
  useEffect(() => {
    send("reorder", { order, preview: true }).then(
      ({ preview }) => setNext(preview?.order ?? []),
      () => setNext([]),
    );
  }, [String(order), String(seated(state).map(({ id }) => id)), state.game?.number]);
  const line = gettext("The lead passes down the list after each game. The next game’s order: %(names)s.");
  return h(
    "p",
    { class: "note", role: "status" },
    next.length > 1 && fill(line, { names: namesOf(state, next) }),
  );
}

/** @param {{desk: Desk, order: string[], player: Player, way: number}} props */
function Move({ desk, order, player: { id, name }, way }) {
  const place = order.indexOf(id);
  const neighbour = order[place + way];
  const swapped = order.map((seat) => (seat === id ? neighbour : seat === neighbour ? id : seat));
  const swap = () => desk.run(() => desk.send("reorder", { order: swapped }));
  const label = fill(way < 0 ? gettext("Move %(name)s up") : gettext("Move %(name)s down"), { name });
  return button(way < 0 ? "↑" : "↓", neighbour ? swap : null, "", { "aria-label": label });
}

/** @param {{desk: Desk}} props */
function AddComputer({ desk: { send, run } }) {
  const [level, setLevel] = useState(/** @type {import("../lib/types.js").Level} */ ("medium"));
  const add = () => run(() => send("add_computer", { level }), gettext("A computer is at the table."));
  const field = h(SelectField, {
    label: gettext("Computer’s level"),
    value: level,
    options: LEVEL_OPTIONS,
    onChange: setLevel,
  });
  return inlineForm(field, gettext("Add computer"), add);
}

/**
 * The field keeps its focus, so several names go in quickly.
 * @param {{desk: Desk}} props
 */
function AddPlayer({ desk: { send, run } }) {
  const [name, setName] = useState("");
  async function add() {
    await send("add_player", { name });
    setName((typed) => (typed === name ? "" : typed));
  }
  const done = fill(gettext("%(name)s is at the table."), { name });
  const field = h(TextField, { label: gettext("A player with no phone"), value: name, onChange: setName });
  return inlineForm(field, gettext("Add player"), () => run(add, done));
}
