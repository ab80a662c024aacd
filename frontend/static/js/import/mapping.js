/** @import {MappingChange, SheetMapping} from "../../../schemas" */

/** @type {(mapping: SheetMapping, changes: MappingChange[]) => SheetMapping} A copy, with the changes. */
export const changed = (mapping, changes) =>
  changes.reduce((result, { path, value }) => withValue(result, path, value), mapping);

/** @type {(holder: any, path: string[], value: unknown) => any} */
function withValue(holder, [key, ...rest], value) {
  const inside = new Map(Object.entries(holder ?? {})).get(key); // A tab may be called "constructor".
  return { ...holder, [key]: rest.length ? withValue(inside, rest, value) : value };
}
