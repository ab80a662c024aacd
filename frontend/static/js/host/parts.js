/** What the host's panel and a player's own have in common. */

import { bullets } from "../lib/elements.js";
import { gettext } from "../lib/i18n.js";
import { h, useLayoutEffect, useRef, useState } from "../lib/preact.js";
import { loadStylesheet } from "../lib/stylesheet.js";
import { button, inlineForm, SelectField, TextField, useAction } from "../settings/fields.js";
import { consequences } from "./consequences.js";

loadStylesheet("host");

const ASKED_AGAIN = Symbol();

/**
 * @import {CommandName, Fields, Player} from "../lib/types.js"
 * @import {Action} from "../settings/fields.js"
 *
 * @typedef {object} Words How to ask about something, and what follows a yes.
 * @property {string} title
 * @property {string} label
 * @property {string} [detail] With this, it is asked even if no game or money is at stake.
 * @property {string} [done]
 * @property {() => void} [after]
 * @property {import("preact").ComponentChild} [instead] Another way, offered first.
 *
 * @typedef {Words & {lines?: string[], work: () => Promise<unknown>}} Question
 *
 * @typedef {object} Desk What each part of a panel works with.
 * @property {import("../lib/types.js").State} state
 * @property {string | undefined} by The player for whom it acts.
 * @property {() => number} now The server's clock.
 * @property {boolean} owning Whether it acts for the owner.
 * @property {import("../lib/types.js").Send} send
 * @property {Action["run"]} run
 * @property {Action["once"]} once
 * @property {(question: Question | null) => void} ask
 * @property {<Name extends CommandName>(type: Name, fields: Fields<Name>, words: Words) => Promise<void>} weigh
 *   Sends a command, but first shows whatever it would forfeit, end or pay.
 */

/**
 * While there is a `prompt`, show it in place of the panel.
 * @param {import("../phone/context.js").Table} table
 * @param {string | undefined} by The player for whom the panel acts.
 */
export function useDesk({ state, store }, by) {
  const action = useAction();
  const [question, setQuestion] = useState(/** @type {Question | null} */ (null));
  /** @type {Desk} */
  const desk = {
    state,
    by,
    now: () => store.now(),
    owning: by === state.door.owner,
    run: action.run,
    once: action.once,
    send: (type, fields) => action.once(store.send)(type, Object.assign({}, fields, { by })),
    ask(next) {
      action.clear();
      setQuestion(next);
    },
    weigh: (type, fields, words) => action.run(() => weigh(type, fields, words, null)),
  };
  /** @type {<Name extends CommandName>(type: Name, fields: Fields<Name>, words: Words, shown: string[] | null) => Promise<unknown>} */
  async function weigh(type, fields, words, shown) {
    const lines = consequences(state, await desk.send(type, { ...fields, preview: true }));
    // The game may move on during the prompt, so ask again if there is a consequence that was not shown.
    if (lines.every((line) => shown?.includes(line)) && (shown || !words.detail))
      return desk.send(type, fields);
    setQuestion({ ...words, lines, work: () => weigh(type, fields, words, lines) });
    return ASKED_AGAIN;
  }
  /** @param {Question} asked */
  async function agree(asked) {
    let done = false;
    await action.run(async () => {
      done = (await asked.work()) !== ASKED_AGAIN;
    });
    if (!done) return;
    setQuestion(null);
    action.run(async () => asked.after?.(), asked.done);
  }
  const prompt =
    question && h(Prompt, { question, onYes: () => agree(question), onNo: () => desk.ask(null) });
  return { desk, action, prompt };
}

/** @param {{question: Question, onYes: () => void, onNo: () => void}} props */
function Prompt({ question: { title, detail, lines = [], instead, label }, onYes, onNo }) {
  return h(
    Step,
    { title },
    detail && h("p", null, detail),
    lines.length > 0 && bullets("consequences chalk", lines),
    instead,
    h("div", { class: "pair answers" }, button(gettext("Cancel"), onNo), button(label, onYes, "danger")),
  );
}

/**
 * A page within a panel. Its heading takes the focus, since the button that led here has gone.
 * @param {{title: string, children?: import("preact").ComponentChildren}} props
 */
export function Step({ title, children }) {
  const heading = useRef(/** @type {HTMLHeadingElement | null} */ (null));
  useLayoutEffect(() => {
    const sheet = heading.current?.closest("dialog");
    heading.current?.focus();
    return () => sheet?.focus();
  }, []);
  return h("div", { class: "stack" }, h("h3", { ref: heading, tabIndex: -1, dir: "auto" }, title), children);
}

/** @type {(label: string, note: string, onClick: () => void, look?: string) => import("preact").VNode<any>} */
export const control = (label, note, onClick, look) =>
  h("div", { class: "host-control" }, button(label, onClick, look), h("p", { class: "note" }, note));

/** @type {(name: string, remarks: string, onClick: () => void) => import("preact").ComponentChild} */
export const playerButton = (name, remarks, onClick) =>
  h(
    "button",
    { type: "button", class: "host-player", onClick },
    h("bdi", null, name),
    " ",
    h("small", null, remarks),
  );

/**
 * A menu of players, and the one who is chosen. With no players there is none.
 * @type {(label: string, players: Player[], first?: string) => [Player, import("preact").ComponentChild]}
 */
export function usePlayerMenu(label, players, first = "") {
  const [chosen, onChange] = useState(first);
  const player = players.find(({ id }) => id === chosen) ?? players[0];
  const options = players.map(({ id, name }) => [id, name]);
  return [player, h(SelectField, { label, value: player?.id, options, onChange })];
}

/** @param {{desk: Desk, player: Player}} props */
export function Rename({ desk: { send, run }, player }) {
  const [name, setName] = useState(player.name);
  const rename = () =>
    run(() => send("rename", { player: player.id, name }), gettext("The name is changed."));
  const field = h(TextField, { label: gettext("Name"), value: name, onChange: setName });
  return inlineForm(field, gettext("Rename"), rename);
}
