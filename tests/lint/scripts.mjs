/** The features that a script uses. Its types tell an array's `at` from anything else of that name. */

import { ts } from "ts-morph";
import { lookUp } from "./browsers.mjs";

const PATTERNS = {
  "javascript.regular_expressions.lookbehind_assertion": /\(\?<[=!]/,
  "javascript.builtins.RegExp.hasIndices": /\/\w*d\w*$/,
  "javascript.builtins.RegExp.unicodeSets": /\/\w*v\w*$/,
};

function syntax(node) {
  if (ts.isAwaitExpression(node) && !ts.findAncestor(node, ts.isFunctionLike))
    return "javascript.operators.await.top_level";
  if (ts.isImportDeclaration(node) && !/^[./]/.test(node.moduleSpecifier.text))
    return "html.elements.script.type.importmap";
  if (ts.isImportAttributes(node)) return "javascript.statements.import.import_attributes";
  if (ts.isClassStaticBlockDeclaration(node)) return "javascript.classes.static.initialization_blocks";
  if (ts.isRegularExpressionLiteral(node))
    return Object.keys(PATTERNS).find((path) => PATTERNS[path].test(node.text));
}

/** MDN files a mixin's members under each interface that has them, so the type's bases are tried too. */
function lineage(type) {
  const bases = type.isUnion() ? type.types : (type.getBaseTypes() ?? []);
  return [type.symbol?.name, ...bases.flatMap(lineage)];
}

function builtIn(node, program) {
  if (!ts.isIdentifier(node)) return;
  const checker = program.getTypeChecker();
  const declared = checker.getSymbolAtLocation(node)?.declarations?.[0];
  if (!declared || !program.isSourceFileDefaultLibrary(declared.getSourceFile())) return;
  const { parent, text } = node;
  const member = ts.isPropertyAccessExpression(parent) && parent.name === node;
  const owners = member
    ? [
        declared.parent.name?.text,
        parent.expression.text,
        ...lineage(checker.getTypeAtLocation(parent.expression)),
      ]
    : ["Window"];
  const paths = owners.filter(Boolean).flatMap((owner) => {
    const name = owner.replace(/^Readonly|Constructor$/, "");
    const homes = [`api.${name}`, `javascript.builtins.${name}`, `javascript.builtins.Intl.${name}`];
    return [...homes.map((home) => `${home}.${text}`), `api.${name}.${text}_static`];
  });
  return [...paths, ...(member ? [] : [`api.${text}`, `javascript.builtins.${text}`])].find(lookUp);
}

export function featuresOfScript(file, program) {
  const found = [];
  // A library asks whether a browser has a function before it calls it, but cannot ask that of syntax.
  const vendored = file.fileName.includes("/vendor/");
  (function visit(node) {
    const path = syntax(node) ?? (vendored ? undefined : builtIn(node, program));
    if (path) found.push({ path, line: file.getLineAndCharacterOfPosition(node.getStart()).line + 1 });
    ts.forEachChild(node, visit);
  })(file);
  return found;
}
