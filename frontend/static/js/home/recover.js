/** The owner's way back, by the recovery key. */

import { api } from "../lib/api.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("recover"));
const problem = /** @type {HTMLElement} */ (document.getElementById("problem"));
const button = /** @type {HTMLButtonElement} */ (form.querySelector("button"));
const [code, key, keep] = ["code", "key", "keep"].map(
  (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name)),
);

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  button.disabled = true;
  problem.textContent = "";
  // A slash would end the route's code early, so a pasted link gives only the part that is its code.
  const typed = code.value.trim().replace(/^.*\/t\/|[/?#].*/g, "");
  try {
    const body = { key: key.value, keep: keep.checked };
    const place = await api(`/tables/${encodeURIComponent(typed) || "-"}/claims`, body);
    location.assign(`/t/${place.code}`);
  } catch (refusal) {
    problem.textContent = /** @type {Error} */ (refusal).message;
    key.focus();
  }
  button.disabled = false;
});
button.disabled = false;
