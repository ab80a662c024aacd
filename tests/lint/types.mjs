/** Writes the types that `tsc` checks the scripts against, from the schemas that the server publishes. */

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const PRINT = `
import json
from games.protocol.frames import json_schema
from games.tables.commands import CLIENT_FRAME
from games.web.api.root import api
print(json.dumps([api.get_openapi_schema()["components"]["schemas"], json_schema(CLIENT_FRAME)["$defs"]]))
`;
const published = execFileSync(".venv/bin/python", ["manage.py", "shell", "--no-imports", "-c", PRINT], {
  env: { SHUTBOX_DATA_DIR: ".venv/scratch-data" },
  encoding: "utf8",
});
const [routes, frames] = JSON.parse(published.replaceAll("#/components/schemas/", "#/$defs/"));

/** The names of a frame's schema and of all that it refers to. A set's loop visits what is added meanwhile. */
function partsOf(root) {
  const names = new Set([root]);
  for (const name of names) {
    for (const [, part] of JSON.stringify(frames[name]).matchAll(/#\/\$defs\/([^"]+)/g)) names.add(part);
  }
  return names;
}
const sentByServer = partsOf("ServerFrame");
const sentByClients = [...partsOf("ClientFrame")].filter((name) => !sentByServer.has(name));
const schemas = { ...frames, ...routes };
// The schema also describes an update's partial state. The scripts only ever hold a whole one.
schemas.State.required = Object.keys(schemas.State.properties);

for (const [title, schema] of Object.entries(schemas)) {
  for (const [name, field] of Object.entries(schema.properties ?? {})) {
    // The server always sends a field that has a default. A client may leave it out, unless it is the tag.
    const always = name === "type" || !sentByClients.includes(title);
    if ("default" in field && always) schema.required = [...(schema.required ?? []), name];
    // A list that the server wants filled is still a plain array here, not a tuple.
    if (sentByClients.includes(title)) delete field.minItems;
    // Each would give the field a type of its own.
    delete field.title;
    delete field.default;
  }
}

const options = { unreachableDefinitions: true, additionalProperties: false, format: false };
writeFileSync("frontend/schemas.d.ts", await compile({ type: "object", $defs: schemas }, "Schemas", options));
