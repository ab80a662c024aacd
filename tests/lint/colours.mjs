/** Keeps a front end's colour literals in its palette: the custom properties of `base.css`. */

import { readdirSync, readFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import { generate, lexer, parse, walk } from "css-tree";

const folder = resolve(process.argv[2], "static/css");

function isLiteral(node) {
  if (node.type === "Identifier")
    return node.name !== "transparent" && lexer.matchType("named-color", node).matched;
  // A colour that is computed from a variable, as confetti's is, could not be listed.
  if (node.type === "Function")
    return /^(rgb|hsl|hwb|(ok)?l(ab|ch))/.test(node.name) && !/var\(/.test(generate(node));
  return node.type === "Hash";
}

for (const name of readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".css"))) {
  const file = resolve(folder, name);
  walk(parse(readFileSync(file, "utf8"), { positions: true, parseCustomProperty: true }), function (node) {
    const inPalette = name === "base.css" && this.declaration?.property.startsWith("--");
    if (!this.declaration || inPalette || !isLiteral(node)) return;
    console.error(
      `${relative(".", file)}:${node.loc.start.line}: ${generate(node)} is not from the palette in base.css`,
    );
    process.exitCode = 1;
  });
}
