import { api } from "../lib/api.js";

const problem = /** @type {HTMLElement} */ (document.querySelector(".deleted .error"));

for (const button of /** @type {NodeListOf<HTMLButtonElement>} */ (
  document.querySelectorAll(".deleted button")
)) {
  button.addEventListener("click", () =>
    api(`/tables/${button.value}/undelete`, {}).then(
      () => location.assign(`/t/${button.value}`),
      (refusal) => {
        problem.textContent = refusal.message;
      },
    ),
  );
}
