import { gettext } from "../lib/i18n.js";

/** The computer's levels, weakest first. */
export const LEVELS = {
  beginner: { name: gettext("Beginner"), habit: gettext("Uses up its small tiles first") },
  easy: { name: gettext("Easy"), habit: gettext("Shuts what the dice show") },
  medium: { name: gettext("Medium"), habit: gettext("Goes for the 7, 8 and 9") },
  hard: { name: gettext("Hard"), habit: gettext("Always takes the highest tiles") },
  expert: { name: gettext("Expert"), habit: gettext("Plays the best move there is") },
};
