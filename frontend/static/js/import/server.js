/** Sending the file. The server keeps nothing between previews, so each one sends it again. */

import { gettext } from "../lib/i18n.js";
import { useEffect, useState } from "../lib/preact.js";

/**
 * @import {ImportAnswer} from "../../../schemas"
 * @typedef {Record<string, string | number | boolean | undefined>} Query
 * @typedef {{code: string, message: string}} Refusal
 */

/** @type {(code: string, body: ArrayBuffer, query: Query, signal?: AbortSignal) => Promise<ImportAnswer>} */
export async function sendFile(code, body, query, signal) {
  const given = Object.entries(query).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, String(value)]],
  );
  const address = `/api/v1/tables/${code}/results?${new URLSearchParams(given)}`;
  const answer = await fetch(address, { method: "POST", body, signal })
    .then((response) => response.json())
    .catch(() => ({
      code: "offline",
      message: gettext("No answer came. Sending the same file again is safe."),
    }));
  if (answer.code) throw answer;
  return answer;
}

/**
 * The latest preview. It stays while the next is `waiting`, so that the page does not jump.
 * @param {string} code
 * @param {ArrayBuffer} bytes
 * @param {Query} query
 */
export function usePreview(code, bytes, query) {
  const [tries, setTries] = useState(0);
  const asked = JSON.stringify([query, tries]);
  const [last, setLast] = useState(
    /** @type {{asked: string, answer?: ImportAnswer, failure?: Refusal}} */ ({ asked: "" }),
  );
  useEffect(() => {
    const request = new AbortController();
    sendFile(code, bytes, { ...query, preview: true }, request.signal).then(
      (answer) => request.signal.aborted || setLast({ asked, answer }),
      (failure) => request.signal.aborted || setLast(({ answer }) => ({ asked, answer, failure })),
    );
    return () => request.abort();
  }, [asked]);
  const waiting = last.asked !== asked;
  const retry = () => setTries(tries + 1);
  return { answer: last.answer, waiting, failure: waiting ? undefined : last.failure, retry };
}
