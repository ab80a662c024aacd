import { gettext } from "../lib/i18n.js";

/** @type {Record<string, {emoji: string, label: string}>} */
export const REACTIONS = {
  cheer: { emoji: "🎉", label: gettext("Cheer") },
  clap: { emoji: "👏", label: gettext("Clap") },
  laugh: { emoji: "😂", label: gettext("Laugh") },
  wow: { emoji: "😮", label: gettext("Wow") },
  groan: { emoji: "😩", label: gettext("Groan") },
  beer: { emoji: "🍺", label: gettext("Raise a glass") },
};

/**
 * @param {import("../lib/types.js").Cue} cue
 * @returns {cue is import("../../../schemas").ReactionFrame}
 */
export const isReaction = (cue) => cue.type === "reaction" && cue.reaction in REACTIONS;
