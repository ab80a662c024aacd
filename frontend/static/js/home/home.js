import { Dice } from "../box/dice.js";
import { h, render } from "../lib/preact.js";
import { recall, remember } from "../lib/storage.js";
import { joinAs, openTable, playAlone, rememberedName } from "./open.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("play"));
const codeForm = /** @type {HTMLFormElement} */ (document.querySelector(".code-form"));
const problem = /** @type {HTMLElement} */ (document.getElementById("problem"));
const [code, name, password, level, goal] = ["code", "name", "password", "level", "goal"].map(
  (field) => /** @type {HTMLInputElement} */ (document.querySelector(`[name=${field}]`)),
);

/** @type {Record<string, () => Promise<void> | void>} */
const WAYS = {
  join: () => {
    joinAs(name.value);
    codeForm.querySelector("button")?.click();
  },
  host: () => {
    const asking = password?.parentElement;
    if (!asking?.hidden || !name.value.trim())
      return openTable({ name: name.value, password: password?.value });
    asking.hidden = false;
    password.focus();
  },
  computer: () => playAlone({ name: name.value, level: level.value }),
  solo: () => playAlone({ name: name.value, goal: goal.value }),
};

const joining = () => code.value.trim() !== "";

/** With a code typed, nothing on the page opens a new table. */
function showWays() {
  form.parentElement?.classList.toggle("joining", joining());
  codeForm.querySelector("button")?.classList.toggle("primary", !joining());
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll("[data-for]")))
    part.hidden = (part.dataset.for === "joining") !== joining();
  if (joining() && password?.parentElement) password.parentElement.hidden = true;
}

/** @param {SubmitEvent} event */
async function play(event) {
  event.preventDefault();
  if (form.getAttribute("aria-busy") === "true") return;
  form.setAttribute("aria-busy", "true");
  problem.textContent = "";
  const pressed = /** @type {HTMLButtonElement | null} */ (event.submitter)?.value ?? "host";
  try {
    await WAYS[joining() ? "join" : pressed]();
  } catch (error) {
    const refusal = /** @type {import("../lib/types.js").Refusal} */ (error);
    problem.textContent = refusal.message;
    (refusal.code === "unauthorized" && password ? password : name).focus();
  } finally {
    form.setAttribute("aria-busy", "false");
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
code.addEventListener("input", showWays);
addEventListener("pageshow", showWays);
document.getElementById("own-instead")?.addEventListener("click", () => {
  code.value = "";
  showWays();
  name.focus();
});
showWays();
for (const button of form.querySelectorAll("button")) button.disabled = false;

const TUMBLE_MS = 900;
const tray = /** @type {HTMLElement} */ (document.getElementById("tray"));
const dice = [0, 0].map(() => 1 + Math.floor(Math.random() * 6));
render(h(Dice, { dice, tumbling: TUMBLE_MS }), tray);
setTimeout(() => render(h(Dice, { dice }), tray), TUMBLE_MS);
