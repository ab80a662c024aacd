/** The host's list of who is at the table, in seating order. */

import { fill, gettext } from "../lib/i18n.js";
import { money } from "../lib/money.js";
import { h, useState } from "../lib/preact.js";
import { LEVELS } from "../rules/levels.js";
import { AddPlayer } from "../score/add.js";
import { SelectField, submitting } from "../settings/fields.js";
import { PlayerStep } from "./player.js";

/**
 * @typedef {import("./parts.js").Desk} Desk
 * @typedef {import("./parts.js").Player} Player
 */

/** @type {[string, string][]} */
const LEVEL_OPTIONS = Object.entries(LEVELS).map(([level, { name }]) => [level, name]);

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
  const order = players.filter(({ status }) => status !== "removed").map(({ id }) => id);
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
        h("small", null, remarks(player, present.includes(player.id), settings.stakes)),
      ),
      order.includes(player.id) && [-1, 1].map((way) => h(Move, { desk, order, player, way })),
    );
  return h(
    "div",
    { class: "stack" },
    h("ol", { class: "host-players" }, players.map(row)),
    settings.real_dice ? h(AddPlayer, { send: desk.send }) : h(AddComputer, { desk }),
  );
}

/** @type {(player: Player, here: boolean, stakes: import("../lib/types.js").Stakes) => string} */
function remarks({ host, level, phone, status, balance }, here, stakes) {
  const person = phone ? (here ? gettext("here") : gettext("away")) : gettext("no phone");
  return [
    host && gettext("host"),
    STATUSES[status] || (level ? fill(gettext("%(level)s computer"), { level: LEVELS[level].name }) : person),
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
  return h(
    "button",
    {
      type: "button",
      class: "button",
      "aria-label": fill(way < 0 ? gettext("Move %(name)s up") : gettext("Move %(name)s down"), { name }),
      "aria-disabled": !neighbour,
      onClick: () => neighbour && desk.run(() => desk.send("reorder", { order: swapped })),
    },
    way < 0 ? "↑" : "↓",
  );
}

/** @param {{desk: Desk}} props */
function AddComputer({ desk: { send, run } }) {
  const [level, setLevel] = useState("medium");
  const add = () => run(() => send("add_computer", { level }), gettext("A computer is at the table."));
  return h(
    "form",
    { class: "inline-form", onSubmit: submitting(add) },
    h(SelectField, {
      label: gettext("Computer’s level"),
      value: level,
      options: LEVEL_OPTIONS,
      onChange: setLevel,
    }),
    h("button", { type: "submit", class: "button" }, gettext("Add computer")),
  );
}
