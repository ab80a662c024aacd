import { randomHex } from "../lib/api.js";

/** @type {Map<string, string>} */
const unanswered = new Map();

/**
 * Send a request with an id that stays the same until it succeeds, so that trying again cannot do it twice.
 * @type {(body: object, send: (body: object) => Promise<any>) => Promise<any>}
 */
export async function withId(body, send) {
  const key = JSON.stringify(body);
  const id = unanswered.get(key) ?? randomHex(16);
  unanswered.set(key, id);
  const answer = await send({ ...body, id });
  unanswered.delete(key);
  return answer;
}
