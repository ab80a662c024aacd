/** Writes the types that `tsc` checks the scripts against, from the schemas that the server publishes. */

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const PRINT = "import json; from games.web.api.root import api; print(json.dumps(api.get_openapi_schema()))";
const published = execFileSync(".venv/bin/python", ["manage.py", "shell", "--no-imports", "-c", PRINT], {
  env: { SHUTBOX_DATA_DIR: ".venv/scratch-data" },
  encoding: "utf8",
});
const { schemas } = JSON.parse(published.replaceAll("#/components/schemas/", "#/$defs/")).components;

for (const schema of Object.values(schemas)) {
  for (const [name, field] of Object.entries(schema.properties ?? {})) {
    // The server sends a field that has a default, though a client need not.
    if ("default" in field) schema.required = [...(schema.required ?? []), name];
    // Each would give the field a type of its own.
    delete field.title;
    delete field.default;
  }
}

const options = { unreachableDefinitions: true, additionalProperties: false, format: false };
writeFileSync("frontend/schemas.d.ts", await compile({ type: "object", $defs: schemas }, "Schemas", options));
