/** Picking a team, and the teams' score for the night. */

import { teamScores } from "../board/night.js";
import { fill, gettext, number } from "../lib/i18n.js";
import { h } from "../lib/preact.js";
import { loadStylesheet } from "../lib/stylesheet.js";
import { SelectField } from "../settings/fields.js";

loadStylesheet("night");

/** @import {State} from "../lib/types.js" */

/** @param {{state: State, label?: string, value: string, onChange: (team: string) => void}} props */
export function TeamField({ state, label = gettext("Your team"), value, onChange }) {
  const options = [["", gettext("No team")], ...state.door.teams.names.map((name) => [name, name])];
  return h("div", { class: "team-field" }, h(SelectField, { label, value, options, onChange }));
}

/** @param {{table: import("./context.js").Table}} props */
export function TeamPicker({ table: { state, mine, act } }) {
  const fields = mine
    .filter((player) => player.picks_team)
    .map(({ id, name, team = "" }) =>
      h(TeamField, {
        key: id,
        state,
        label: mine.length > 1 ? fill(gettext("%(name)s’s team"), { name }) : undefined,
        value: team,
        onChange: (chosen) => act("set_team", { team: chosen || null, by: id }),
      }),
    );
  return h("section", { class: "card stack" }, fields);
}

/** @param {{state: State}} props */
export function TeamScores({ state }) {
  const teams = teamScores(state).map(({ name, points }) =>
    h("li", { key: name }, h("bdi", null, name), " ", h("b", null, number(points, 2))),
  );
  return (
    teams.length > 1 &&
    h(
      "section",
      { class: "team-scores chalk" },
      h("h2", null, gettext("Teams")),
      h("ol", { class: "bare" }, teams),
    )
  );
}
