/** Steps of the golden angle keep any run of players as far apart in hue as they can be. */
const GOLDEN_ANGLE = 137.508;

/**
 * A player's own colour, the same on every screen. It is light: it reads on slate, and takes dark ink.
 * @param {string} id The table numbers its players as they come: p1, p2 and so on.
 */
export const colourOf = (id) =>
  `hsl(${Math.round((Number(id.slice(1)) * GOLDEN_ANGLE + 265) % 360)}, 85%, 76%)`;
