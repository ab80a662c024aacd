import { gettext } from "./i18n.js";

/**
 * Call /api/v1, with a POST if there is a body. Every failure rejects with an error frame; its code is
 * "offline" when the server gave no answer of its own.
 * @param {string} path
 * @param {unknown} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function api(path, body, signal) {
  const post = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  let answer;
  try {
    const response = await fetch(`/api/v1${path}`, { signal, ...(body === undefined ? {} : post) });
    answer = response.status === 204 ? null : await response.json();
    if (response.ok) return answer;
  } catch {
    answer = null;
  }
  const message = gettext("The server cannot be reached. Check the connection and try again.");
  throw answer?.code ? answer : { type: "error", code: "offline", message };
}

/**
 * Pages on plain http have no randomUUID, but they do have getRandomValues.
 * @param {number} bytes
 */
export function randomHex(bytes) {
  const values = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(values, (value) => value.toString(16).padStart(2, "0")).join("");
}
