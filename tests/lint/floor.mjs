/** Holds every script and stylesheet of a front end's folder to the oldest browsers that load it. */

import { readdirSync, readFileSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { Project, ts } from "ts-morph";
import { BIG_SCREEN, lacking, PHONES } from "./browsers.mjs";
import { featuresOfScript } from "./scripts.mjs";
import { featuresOfStyles } from "./styles.mjs";

const root = resolve(process.argv[2]);
const read = (path) => readFileSync(path, "utf8");
const files = readdirSync(`${root}/static`, { recursive: true }).map((name) => resolve(root, "static", name));

/** A set visits what is added to it meanwhile, so this follows each import to the end. */
function loadedByTheBigScreen() {
  const page = ["base", "screen"].map((name) => read(`${root}/templates/frontend/${name}.html`)).join();
  const named = [...page.matchAll(/static '([^']+\.(?:js|css))'/g)];
  const loaded = new Set(named.map(([, name]) => resolve(root, "static", name)));
  for (const path of loaded) {
    const { importedFiles } = ts.preProcessFile(path.endsWith(".js") ? read(path) : "");
    for (const { fileName } of importedFiles) {
      if (fileName.startsWith(".")) loaded.add(resolve(dirname(path), fileName));
    }
  }
  return loaded;
}

const scripts = files.filter((path) => path.endsWith(".js"));
const project = new Project({
  compilerOptions: {
    allowJs: true,
    lib: ["lib.esnext.full.d.ts"],
    module: ts.ModuleKind.Preserve,
    types: [],
  },
});
project.addSourceFilesAtPaths(scripts);
const program = project.getProgram().compilerObject;
const onBigScreen = loadedByTheBigScreen();

for (const file of [...scripts, ...files.filter((path) => path.endsWith(".css"))]) {
  const features = file.endsWith(".js")
    ? featuresOfScript(program.getSourceFile(file), program)
    : featuresOfStyles(read(file));
  for (const { path, line, prefixes } of features) {
    const browsers = lacking(path, onBigScreen.has(file) ? BIG_SCREEN : PHONES, prefixes);
    if (!browsers.length) continue;
    console.error(`${relative(".", file)}:${line}: ${path} is missing from ${browsers.join(", ")}`);
    process.exitCode = 1;
  }
}
