/** What the file would change, the league that would follow, and the button that stores it. */

import { button, submitting } from "../lib/controls.js";
import { bullets, paragraph, tableHead } from "../lib/elements.js";
import { DATES, fill, gettext, list, ngettext, number } from "../lib/i18n.js";
import { h, useState } from "../lib/preact.js";
import { Sheet } from "../lib/sheet.js";
import { Check, Fold, SelectField, TextField, useAction } from "../settings/fields.js";

/**
 * @import {ImportAnswer, MappingChange, SheetPreview, Shown} from "../../../schemas"
 * @typedef {{season?: number | null, best?: string, replace?: boolean}} Chosen What is not chosen is proposed.
 *   A null season is a past one of its own.
 * @typedef {(changes: MappingChange[]) => void} OnChange
 */

/**
 * @param {{answer: ImportAnswer, preview: SheetPreview, chosen: Chosen, onChoose: (part: Chosen) => void,
 *   onChange: OnChange, onStore: ((seasonName: string) => Promise<void>) | null}} props
 */
export function Outcome({ answer, preview, chosen, onChoose, onChange, onStore }) {
  const [seasonName, setSeasonName] = useState(gettext("Last season"));
  const action = useAction();
  const { season, best, replace } = { ...preview, ...chosen };
  const changes =
    answer.results || answer.mended || preview.replace || Object.keys(answer.teams ?? {}).length;
  const store = () => onStore && changes && action.run(() => action.once(onStore)(seasonName));
  return h(
    "form",
    { id: "outcome", class: "card stack", "aria-labelledby": "outcome-title", onSubmit: submitting(store) },
    h("h2", { id: "outcome-title" }, gettext("What would change")),
    bullets("bare", summary(answer)),
    preview.replace !== null &&
      h(
        "div",
        { class: "book-notice" },
        h(Check, {
          label: gettext("Replace the earlier import of these nights"),
          value: replace,
          onChange: (on) => onChoose({ replace: on }),
        }),
        !replace && paragraph(gettext("The earlier results stay as they are, and these are added."), "small"),
      ),
    h(Results, { answer }),
    h(Names, { answer, preview, onChange }),
    h(SelectField, {
      label: gettext("Season"),
      value: season,
      options: [
        ...(preview.seasons ?? []).map((each) => [each.number, each.name]),
        [null, gettext("A past season of its own")],
      ],
      onChange: (value) => onChoose({ season: value }),
    }),
    season === null &&
      h(TextField, { label: gettext("The season’s name"), value: seasonName, onChange: setSeasonName }),
    h(SelectField, {
      label: gettext("The winner has"),
      value: best,
      options: [
        ["low", gettext("The lowest score")],
        ["high", gettext("The highest score")],
      ],
      onChange: (value) => onChoose({ best: value }),
    }),
    h(League, { rows: preview.league ?? [] }),
    h("p", { class: "error", role: "alert" }, action.refused),
    Boolean(changes) &&
      h(
        "button",
        { class: "button primary big", "aria-disabled": !onStore },
        preview.replace ? gettext("Replace the earlier import") : gettext("Add to the league"),
      ),
  );
}

/** @param {ImportAnswer} answer */
function summary({ results = 0, mended = 0, known = 0, removed = 0, teams = {}, ignored = [], dates = [] }) {
  const [first, last] = dates.map(day);
  const members = Object.entries(teams).map(([name, team]) =>
    fill(gettext("%(name)s in %(team)s"), { name, team }),
  );
  /** @type {(message: string, count: number) => string} */
  const counted = (message, count) => (count ? fill(message, { count: number(count) }) : "");
  /** @type {(message: string, items: string[]) => string} */
  const listed = (message, items) => (items.length ? fill(message, { list: list(items) }) : "");
  return [
    counted(ngettext("%(count)s new result.", "%(count)s new results.", results), results),
    counted(
      ngettext("%(count)s score replaces an earlier one.", "%(count)s scores replace earlier ones.", mended),
      mended,
    ),
    counted(ngettext("%(count)s earlier result goes.", "%(count)s earlier results go.", removed), removed),
    counted(
      ngettext(
        "%(count)s result is in the book already.",
        "%(count)s results are in the book already.",
        known,
      ),
      known,
    ),
    fill(gettext("The file runs from %(first)s to %(last)s."), { first, last }),
    listed(gettext("Teams: %(list)s."), members),
    listed(gettext("Not read: %(list)s."), ignored),
  ].filter(Boolean);
}

/** @param {{answer: ImportAnswer}} props Those that go or change come first. */
function Results({ answer: { shown = [], shown_removed: gone = [], results = 0, mended = 0, removed = 0 } }) {
  const all = [
    ...gone,
    ...shown.filter(({ was }) => was !== null),
    ...shown.filter(({ was }) => was === null),
  ];
  if (!all.length) return null;
  const hasGames = all.some(({ game }) => game !== all[0].game);
  /** @type {(cells: string[]) => string[]} */
  const some = (cells) => cells.filter((_, place) => hasGames || place !== 1);
  /** @param {Shown} result */
  function row(result) {
    const { date, game, name, score, was } = result;
    const kept = was === null ? String(score) : fill(gettext("%(score)s (was %(was)s)"), { score, was });
    const said = gone.includes(result) ? fill(gettext("%(score)s (goes)"), { score }) : kept;
    const cells = some([day(date), game, name, said]).map((text) => h("td", null, h("bdi", null, text)));
    return h("tr", { class: gone.includes(result) ? "bad" : "" }, cells);
  }
  const title = fill(gettext("As read: %(shown)s of %(all)s"), {
    shown: number(all.length),
    all: number(results + mended + removed),
  });
  const head = tableHead(some([gettext("Date"), gettext("Game"), gettext("Name"), gettext("Score")]));
  const table = h("table", null, head, h("tbody", null, all.map(row)));
  return h(
    Fold,
    { title, open: Boolean(mended || removed) },
    h("div", { class: "as-read", role: "group", "aria-label": title, tabIndex: 0 }, table),
  );
}

/** @param {{answer: ImportAnswer, preview: SheetPreview, onChange: OnChange}} props */
function Names({ answer: { new_players: fresh = [] }, preview: { names = [], matched = {} }, onChange }) {
  const [asked, setAsked] = useState("");
  const matches = new Map(Object.entries(matched));
  if (!fresh.length && !matches.size) return null;
  /** @param {string} meant */
  function match(meant) {
    onChange([{ path: ["names", asked], value: meant }]);
    setAsked("");
  }
  /** @type {(name: string, press: () => void) => import("preact").ComponentChild} */
  const named = (name, press) => button(h("bdi", null, name), press);
  const others = [...names, ...fresh].filter((name) => name !== asked);
  return h(
    "fieldset",
    { class: "import-names" },
    h("legend", null, gettext("New names. Tap one that is someone you know.")),
    h(
      "div",
      { class: "row" },
      fresh.map((name) => named(name, () => setAsked(name))),
      [...matches].map(([name, other]) =>
        button(fill(gettext("%(name)s is %(other)s"), { name, other }), () => setAsked(name)),
      ),
    ),
    asked &&
      h(
        Sheet,
        { title: fill(gettext("Who is %(name)s?"), { name: asked }), onClose: () => setAsked("") },
        button(gettext("Someone new"), () => match(asked), "primary"),
        h(
          "div",
          { class: "import-answers" },
          others.map((name) => named(name, () => match(name))),
        ),
      ),
  );
}

/** @param {{rows: NonNullable<SheetPreview["league"]>}} props */
function League({ rows }) {
  if (!rows.length) return null;
  const lines = rows.map(({ place, name, points }) =>
    h(
      "tr",
      null,
      h("td", null, number(place)),
      h("th", { scope: "row" }, h("bdi", null, name)),
      h("td", { class: "points" }, number(points, 1)),
    ),
  );
  return h(
    "div",
    { id: "would-follow", class: "chalk" },
    h("h3", null, gettext("The league that would follow")),
    h(
      "table",
      { class: "figures league" },
      tableHead([gettext("Place"), gettext("Name"), gettext("Points")]),
      h("tbody", null, lines),
    ),
  );
}

/** @param {string} date */
const day = (date) => new Date(date).toLocaleDateString(DATES, { dateStyle: "medium", timeZone: "UTC" });
