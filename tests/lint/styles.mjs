/** The features that a stylesheet uses, apart from those under `@supports` or after a fallback. */

import { parse, walk } from "css-tree";

const UNITS = {
  viewport_percentage_units_dynamic: /^dv/,
  viewport_percentage_units_small: /^sv/,
  viewport_percentage_units_large: /^lv/,
  container_query_length_units: /^cq/,
};

function paths(node, { declaration, rule }) {
  const { name } = node;
  switch (node.type) {
    case "Atrule":
      return [`css.at-rules.${name}`];
    case "Feature":
      return [`css.at-rules.media.${name}`];
    case "FeatureRange":
      return ["css.at-rules.media.range_syntax"];
    case "Rule":
      return rule ? ["css.selectors.nesting"] : [];
    case "Raw": // What the parser makes of a nested rule with no `&`.
      return node.value.includes("{") ? ["css.selectors.nesting"] : [];
    case "PseudoClassSelector":
    case "PseudoElementSelector": {
      const several = name === "not" && node.children.first.children.size > 1;
      return [several ? "css.selectors.not.selector_list" : `css.selectors.${name}`];
    }
    case "Declaration":
      return [`css.properties.${node.property}`];
    case "Identifier":
      return declaration ? [`css.properties.${declaration.property}.${name}`] : [];
    case "Function":
      return ["", "color.", "image.", "gradient.", "easing-function."].map(
        (kind) => `css.types.${kind}${name}`,
      );
    case "Dimension":
      return [
        `css.types.length.${Object.keys(UNITS).find((kind) => UNITS[kind].test(node.unit)) ?? node.unit}`,
      ];
    default:
      return [];
  }
}

export function featuresOfStyles(text) {
  const found = [];
  walk(parse(text, { positions: true, parseCustomProperty: true }), function (node) {
    if (node.type === "Atrule" && node.name === "supports") return walk.skip;
    const siblings = this.block?.children.toArray() ?? [];
    const named = (property) => siblings.find((other) => other.property === property);
    if (node.type === "Declaration" && named(node.property) !== node) return walk.skip;
    const { property } = this.declaration ?? node;
    const prefixes = ["-webkit-", "-moz-"].filter((prefix) => named(prefix + property));
    for (const path of paths(node, this)) found.push({ path, line: node.loc.start.line, prefixes });
  });
  return found;
}
