/** Sends the book's commands, either on one tap or from a sheet that previews their effect. */

import { randomHex } from "../lib/api.js";
import { button, submitting } from "../lib/controls.js";
import { gettext } from "../lib/i18n.js";
import { h, useEffect, useRef, useState } from "../lib/preact.js";
import { Sheet } from "../lib/sheet.js";

/**
 * @import {ComponentChildren as Children} from "preact"
 * @import {Book} from "./main.js"
 * @typedef {Record<string, unknown>} Command
 * @typedef {{code: string, message: string}} Refusal
 */

const TYPING_MS = 250;

/**
 * A command that got no answer keeps its id, so sending it again cannot book it twice.
 * @param {Book} book
 */
export function useCommand(book) {
  const [outcome, setOutcome] = useState({ busy: false, error: "", unanswered: false });
  const ids = useRef(/** @type {Map<string, string>} */ (new Map())).current;

  /** @type {(command: Command, done?: string) => Promise<boolean>} Whether it was stored. */
  async function run(command, done = "") {
    const text = JSON.stringify(command);
    if (!ids.has(text)) ids.set(text, randomHex(12));
    setOutcome((last) => ({ ...last, busy: true, error: "" }));
    try {
      await book.send({ ...command, id: ids.get(text) });
    } catch (failure) {
      const { code, message } = /** @type {Refusal} */ (failure);
      const lost = code === "offline" || code === "unavailable";
      if (lost) book.setUnanswered(true);
      const error = lost
        ? gettext("That was sent but not answered, so it may have been recorded. Sending it again is safe.")
        : message;
      setOutcome((last) => ({
        busy: false,
        error,
        unanswered: lost || (code === "unsent" && last.unanswered),
      }));
      return false;
    }
    book.setUnanswered(false);
    // Stay busy until the page has refreshed, so that a double tap cannot send the command twice.
    book.say(done).then(() => {
      ids.delete(text);
      setOutcome({ busy: false, error: "", unanswered: false });
    });
    return true;
  }
  return { ...outcome, run };
}

/**
 * What a command would do, asked again as it is typed and whenever the book changes.
 * @param {Book} book
 * @param {Command | null} command
 * @param {boolean} frozen
 * @returns {{preview?: any, message?: string}}
 */
function usePreview(book, command, frozen) {
  // The note is replaced by a dash: it does not affect the preview, and an empty one would be refused.
  const asked = JSON.stringify(command && { ...command, ...("note" in command && { note: "-" }) });
  const [answer, setAnswer] = useState(
    /** @type {{asked: string, preview?: any, message?: string}} */ ({ asked: "" }),
  );
  useEffect(() => {
    if (!command || frozen) return;
    let wanted = true;
    const ask = () =>
      book
        .send({ ...JSON.parse(asked), id: randomHex(12), preview: true })
        .catch((refusal) => refusal)
        .then(({ preview, message }) => wanted && setAnswer({ asked, preview, message }));
    const timer = setTimeout(ask, answer.asked ? TYPING_MS : 0);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [asked, book.version, book.status === "online", frozen]);
  return answer.asked === asked ? answer : {};
}

/**
 * @param {object} props
 * @param {Book} props.book
 * @param {string} props.title
 * @param {string} props.label Of the button that sends it.
 * @param {Command | null} props.command Null until its fields are filled in.
 * @param {string} [props.done] What is said once it is stored.
 * @param {string} [props.next] Or the address to go to.
 * @param {(preview: any) => Children} [props.outcome] With this, it cannot be sent before its effect is shown.
 * @param {(preview: any) => Promise<Children>} [props.confirm] Asks whether it has been recorded already.
 * @param {Children} [props.children] The fields.
 */
export function CommandSheet({ book, title, label, command, done, next, outcome, confirm, children }) {
  const { run, busy, error, unanswered } = useCommand(book);
  const { preview, message } = usePreview(book, outcome ? command : null, busy || unanswered);
  const text = JSON.stringify(command);
  const [doubt, setDoubt] = useState({ about: "", question: /** @type {Children} */ (null), failure: "" });
  const [refused, setRefused] = useState("");
  const { question, failure } = doubt.about === text ? doubt : { question: null, failure: "" };
  const life = useRef({ open: true, sending: false }).current;
  useEffect(
    () => () => {
      life.open = false;
    },
    [],
  );
  const ready = command && !busy && (preview || !outcome);

  /** @param {boolean} certain That it is no repeat. */
  async function submit(certain) {
    if (!ready || life.sending) return;
    life.sending = true;
    try {
      const asked = certain || unanswered || book.status === "reconnecting" ? null : await confirm?.(preview);
      setDoubt({ about: text, question: asked, failure: "" });
      if (asked || !life.open) return;
      if (!(await run(command, done))) return setRefused(text);
      if (next) location.assign(next);
      else if (life.open) book.close();
    } catch {
      const failure = gettext("The server cannot be reached, so nothing was sent.");
      setDoubt({ about: text, question: null, failure });
    } finally {
      life.sending = false;
    }
  }

  return h(
    Sheet,
    { title, onClose: book.close },
    h(
      "form",
      { class: "stack", onSubmit: submitting(() => submit(false)) },
      // While it is unknown whether the command was stored, it can only be sent again as it was.
      h("fieldset", { class: "stack book-fields", disabled: unanswered }, children),
      h("div", { class: "book-outcome", role: "status" }, preview && outcome?.(preview)),
      h("p", { class: "error", role: "alert" }, failure || (refused === text && error) || message),
      question
        ? h(Repeat, { question, onSame: book.close, onAnother: () => submit(true) })
        : h("button", { class: "button primary big", "aria-disabled": !ready }, label),
    ),
  );
}

/** @param {{question: Children, onSame: () => void, onAnother: () => void}} props */
function Repeat({ question, onSame, onAnother }) {
  const words = useRef(/** @type {HTMLDivElement | null} */ (null));
  useEffect(() => {
    words.current?.focus();
    words.current?.parentElement?.scrollIntoView({ block: "nearest" });
  }, []);
  return h(
    "div",
    { class: "stack book-notice" },
    h("div", { ref: words, tabIndex: -1 }, question),
    button(gettext("Yes, the same one"), onSame, "primary"),
    button(gettext("No, record another"), onAnother),
  );
}
