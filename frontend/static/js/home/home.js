import { Dice } from "../box/dice.js";
import { h, render } from "../lib/preact.js";
import { recall, remember } from "../lib/storage.js";
import { joinAs, openTable, playAlone, rememberedName } from "./open.js";

const [form, alone, codeForm] = ["#play", "#alone", ".code-form"].map(
  (selector) => /** @type {HTMLFormElement} */ (document.querySelector(selector)),
);
const doors = /** @type {HTMLElement} */ (form.parentElement);
const [code, name, password, opponent] = ["code", "name", "password", "opponent"].map(
  (field) => /** @type {HTMLInputElement} */ (document.querySelector(`[name=${field}]`)),
);

const joining = () => code.value.trim() !== "";

function join() {
  joinAs(name.value);
  codeForm.querySelector("button")?.click();
}

/** The password's field appears only once someone asks to host, since guests need none. */
function host() {
  const asking = password?.parentElement;
  if (!asking?.hidden || !name.value.trim())
    return openTable({ name: name.value, password: password?.value });
  asking.hidden = false;
  password.focus();
}

/** With a code typed, nothing on the page opens a new table. */
function showWays() {
  doors.classList.toggle("joining", joining());
  codeForm.querySelector("button")?.classList.toggle("primary", !joining());
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (doors.querySelectorAll("[data-for]")))
    part.hidden = (part.dataset.for === "joining") !== joining();
  if (joining() && password?.parentElement) password.parentElement.hidden = true;
}

/**
 * Run `leave` when the form is sent, unless another attempt is under way, and show any refusal in the form.
 * @type {(sent: HTMLFormElement, leave: () => Promise<void> | void) => void}
 */
function onSubmit(sent, leave) {
  const problem = /** @type {HTMLElement} */ (sent.querySelector(".error"));
  sent.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (doors.getAttribute("aria-busy") === "true") return;
    doors.setAttribute("aria-busy", "true");
    for (const old of doors.querySelectorAll(".error[role]")) old.textContent = "";
    try {
      await leave();
    } catch (error) {
      const refusal = /** @type {import("../lib/types.js").Refusal} */ (error);
      problem.textContent = refusal.message;
      if (sent === form) (refusal.code === "unauthorized" && password ? password : name).focus();
    } finally {
      doors.setAttribute("aria-busy", "false");
    }
  });
}

name.value ||= rememberedName();
name.addEventListener("input", () => remember("name", name.value.trim()));
const usual = opponent.value;
opponent.value = recall("opponent");
opponent.value ||= usual;
opponent.addEventListener("change", () => remember("opponent", opponent.value));
onSubmit(form, () => (joining() ? join() : host()));
onSubmit(alone, () => playAlone(name.value, Object.fromEntries(new URLSearchParams(opponent.value))));
code.addEventListener("input", showWays);
addEventListener("pageshow", showWays);
document.getElementById("own-instead")?.addEventListener("click", () => {
  code.value = "";
  showWays();
  name.focus();
});
showWays();
for (const button of doors.querySelectorAll("button")) button.disabled = false;

const TUMBLE_MS = 900;
const tray = /** @type {HTMLElement} */ (document.getElementById("tray"));
const dice = [0, 0].map(() => 1 + Math.floor(Math.random() * 6));
render(h(Dice, { dice, tumbling: TUMBLE_MS }), tray);
setTimeout(() => render(h(Dice, { dice }), tray), TUMBLE_MS);
