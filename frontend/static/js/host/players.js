/** The host's list of who is at the table, in seating order. */

import { button } from "../lib/controls.js";
import { fill, gettext, ngettext } from "../lib/i18n.js";
import { money } from "../lib/money.js";
import { h, useState } from "../lib/preact.js";
import { LEVELS } from "../rules/levels.js";
import { Fold, inlineForm, SelectField, TextField } from "../settings/fields.js";
import { PlayerStep } from "./player.js";

/**
 * @import {Player} from "../lib/types.js"
 * @import {Desk} from "./parts.js"
 */

/** @type {[string, string][]} */
const LEVEL_OPTIONS = Object.entries(LEVELS).map(([level, { name }]) => [level, name]);

const MOST_RESTING = 5;

const STATUSES = {
  seated: "",
  sitting_out: gettext("sitting out"),
  left: gettext("has left"),
  removed: gettext("removed"),
};

/** @param {{desk: Desk, present: string[], onClose: () => void}} props */
export function PlayersTab({ desk, present, onClose }) {
  const { players, settings } = desk.state;
  const [chosen, setChosen] = useState("");
  const player = players.find(({ id }) => id === chosen);
  if (player) return h(PlayerStep, { desk, player, onBack: () => setChosen(""), onClose });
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
      h(
        "button",
        { type: "button", class: "host-player", onClick: () => setChosen(player.id) },
        h("bdi", null, player.name),
        " ",
        h("small", null, remarks(player, present.includes(player.id), desk.state)),
      ),
      order.includes(player.id) && [-1, 1].map((way) => h(Move, { desk, order, player, way })),
    );
  return h(
    "div",
    { class: "stack" },
    h("ol", { class: "host-players bare" }, listed.map(row)),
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
  );
}

/** @type {(player: Player, here: boolean, state: Desk["state"]) => string} */
function remarks({ id, name, host, level, phone, status, balance }, here, { door, settings: { stakes } }) {
  const person = phone ? (here ? gettext("here") : gettext("away")) : gettext("no phone");
  const kind = level ? fill(gettext("%(level)s computer"), { level: LEVELS[level].name }) : person;
  return [
    id === door.owner ? gettext("owner") : host && gettext("acting host"),
    STATUSES[status] || (!(level && name.includes(kind)) && kind),
    balance && money(balance, stakes, { signed: true }),
  ]
    .filter(Boolean)
    .join(" · ");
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
  const [level, setLevel] = useState("medium");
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
