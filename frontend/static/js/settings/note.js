/** Writing the host's note, with a link such as that of a call. */

import { gettext } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { bound, TextField } from "./fields.js";

/** @typedef {{text: string, link: string}} Note */

/**
 * People copy a link with or without its scheme. With neither field filled, the note is taken down.
 * @type {(note: Note) => import("../lib/types.js").Command}
 */
export function noteCommand(note) {
  const [text, typed] = [note.text.trim(), note.link.trim()];
  const link = !typed || /^[a-z]+:/i.test(typed) ? typed : `https://${typed}`;
  if (link && !/^https:\/\/\S+$/i.test(link))
    throw new Error(gettext("The link must start with https:// and have no spaces in it."));
  return { type: "set_note", text: text || null, ...(link && { link }) };
}

/** @param {{note: Note, change: (part: Partial<Note>) => void}} props */
export function NoteFields({ note, change }) {
  const field = bound(note, change);
  return [
    h(TextField, field("text", gettext("A note for everyone"))),
    h(TextField, {
      ...field("link", gettext("A link, such as to your call")),
      inputMode: "url",
      note: gettext("Anyone who can open the table sees both."),
    }),
  ];
}
