/** Importing past results: the file is read and shown first, and stored only when the owner agrees. */

import { button } from "../lib/controls.js";
import { paragraph } from "../lib/elements.js";
import { fill, gettext } from "../lib/i18n.js";
import { h, useRef, useState } from "../lib/preact.js";
import { loadStylesheet } from "../lib/stylesheet.js";
import { changed } from "./mapping.js";
import { Outcome } from "./outcome.js";
import { Question } from "./question.js";
import { sendFile, usePreview } from "./server.js";
import { MarkedSheet } from "./sheet.js";

loadStylesheet("import");

/**
 * @import {MappingChange, SheetMapping} from "../../../schemas"
 * @import {Book} from "../book/main.js"
 * @import {Chosen} from "./outcome.js"
 */

/** @param {{book: Book, mostBytes: number, next: string}} props `next` is the league's address. */
export default function ImportPage({ book, mostBytes, next }) {
  // The bytes are kept, so that what is stored is what was shown even if the file is saved again meanwhile.
  const [file, setFile] = useState(/** @type {{bytes: ArrayBuffer, key: number} | null} */ (null));
  const [problem, setProblem] = useState("");
  const choices = useRef(0);

  /** @param {File} [chosen] */
  async function open(chosen) {
    const key = ++choices.current;
    setFile(null);
    setProblem("");
    if (!chosen) return;
    if (chosen.size > mostBytes)
      return setProblem(
        fill(gettext("A results file can be at most %(most)s MB."), { most: mostBytes / 2 ** 20 }),
      );
    const bytes = await chosen.arrayBuffer().catch(() => null);
    if (key !== choices.current) return;
    if (bytes) setFile({ bytes, key });
    else setProblem(gettext("That file could not be opened. Choose it again."));
  }

  const input = h("input", {
    type: "file",
    accept: ".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods",
    // A browser reports no change when the same file is chosen again, after it has been mended.
    onClick: (event) => {
      event.currentTarget.value = "";
      open();
    },
    onChange: (event) => open(event.currentTarget.files?.[0]),
  });
  const hint = gettext(
    "Any layout with names, dates and scores will do. You see how it was read before anything is stored.",
  );
  return h(
    "div",
    { id: "import", class: "stack" },
    h(
      "div",
      { class: "card stack" },
      h("label", { class: "field" }, gettext("A spreadsheet, as CSV, xlsx, xls or ods"), input),
      !file && paragraph(hint, "small muted"),
      problem && h("p", { class: "error", role: "alert" }, problem),
    ),
    file && h(OpenFile, { key: file.key, bytes: file.bytes, code: book.code, next }),
  );
}

/** @param {{bytes: ArrayBuffer, code: string, next: string}} props */
function OpenFile({ bytes, code, next }) {
  // Each mapping that the owner has made, for Undo. With none, the server recalls the last import's.
  const [mappings, setMappings] = useState(/** @type {SheetMapping[]} */ ([]));
  const [view, setView] = useState(/** @type {{tab?: string, page?: number}} */ ({}));
  const [chosen, setChosen] = useState(/** @type {Chosen} */ ({}));
  const latest = mappings[mappings.length - 1];
  const { answer, waiting, failure, retry } = usePreview(code, bytes, {
    ...(latest ? { mapping: JSON.stringify(latest) } : { recall: true }),
    ...view,
    // A past season's name changes nothing that is shown, so typing it must not hold up the button.
    ...(chosen.season === null ? { past_season: "-" } : { season: chosen.season }),
    best: chosen.best,
    replace: chosen.replace,
  });
  const preview = answer?.preview;

  /** @param {MappingChange[]} changes */
  const change = (changes) => setMappings([...mappings, changed(latest ?? preview?.mapping ?? {}, changes)]);

  /** @param {string} seasonName */
  async function store(seasonName) {
    if (!preview) return;
    const { season } = await sendFile(code, bytes, {
      mapping: JSON.stringify(preview.mapping),
      ...(preview.season === null ? { past_season: seasonName } : { season: preview.season }),
      best: preview.best,
      replace: preview.replace ?? undefined,
    });
    location.assign(season ? `${next}?season=${season}` : next);
  }

  const recalled = !latest && !waiting && preview?.recalled;
  return [
    h(
      "p",
      { class: preview ? "visually-hidden" : "muted", role: "status" },
      waiting && gettext("Reading the file…"),
    ),
    failure &&
      h(
        "div",
        { class: "card row" },
        h("p", { class: "error grow", role: "alert" }, failure.message),
        ["offline", "unavailable", "rate_limited"].includes(failure.code) &&
          button(gettext("Try again"), retry),
        latest && !preview && button(gettext("Undo"), () => setMappings(mappings.slice(0, -1))),
      ),
    preview?.question &&
      h(Question, {
        key: JSON.stringify(preview.question),
        question: preview.question,
        onAnswer: waiting
          ? null
          : (changes) => {
              setView({});
              change(changes);
            },
      }),
    preview?.page &&
      h(
        MarkedSheet,
        { preview, page: preview.page, waiting, onChange: change, onView: setView },
        recalled && h("p", { class: "small muted grow" }, gettext("Read as you marked it last time.")),
        recalled && button(gettext("Start afresh"), () => setMappings([{}])),
        latest && button(gettext("Undo"), () => setMappings(mappings.slice(0, -1))),
      ),
    answer &&
      preview &&
      !preview.question &&
      h(Outcome, {
        answer,
        preview,
        chosen,
        onChoose: (part) => setChosen({ ...chosen, ...part }),
        onChange: change,
        onStore: waiting || failure ? null : store,
      }),
  ];
}
