import { Dice } from "../box/dice.js";
import { h, render } from "../lib/preact.js";
import { recall, remember } from "../lib/storage.js";
import { openTable, rememberedName } from "./open.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("play"));
const problem = /** @type {HTMLElement} */ (document.getElementById("problem"));
const [name, level, goal] = ["name", "level", "goal"].map(
  (id) => /** @type {HTMLInputElement} */ (form.elements.namedItem(id)),
);

/** @type {Record<string, () => Promise<void>>} */
const WAYS = {
  host: () => openTable({ name: name.value }),
  computer: () => openTable({ name: name.value }, { level: level.value, start: true }),
  solo: () => openTable({ name: name.value, settings: { solo_goal: goal.value } }, { start: true }),
};

/** @param {SubmitEvent} event */
async function play(event) {
  event.preventDefault();
  if (form.ariaBusy === "true") return;
  form.ariaBusy = "true";
  problem.textContent = "";
  try {
    await WAYS[/** @type {HTMLButtonElement | null} */ (event.submitter)?.value ?? "host"]();
  } catch (refusal) {
    problem.textContent = /** @type {Error} */ (refusal).message;
    name.focus();
  } finally {
    form.ariaBusy = "false";
  }
}

name.value ||= rememberedName();
name.addEventListener("input", () => remember("name", name.value.trim()));
for (const menu of [level, goal]) {
  const usual = menu.value;
  menu.value = recall(menu.name);
  menu.value ||= usual;
  menu.addEventListener("change", () => remember(menu.name, menu.value));
}
form.addEventListener("submit", play);
for (const button of form.querySelectorAll("button")) button.disabled = false;

const TUMBLE_MS = 900;
const tray = /** @type {HTMLElement} */ (document.getElementById("tray"));
const dice = [0, 0].map(() => 1 + Math.floor(Math.random() * 6));
render(h(Dice, { dice, tumbling: TUMBLE_MS }), tray);
setTimeout(() => render(h(Dice, { dice }), tray), TUMBLE_MS);
