/** A pasted link for a new phone ends in a secret. It goes on as a fragment, which no server log sees. */

const form = /** @type {HTMLFormElement} */ (document.querySelector(".code-form"));
const input = /** @type {HTMLInputElement} */ (form.elements.namedItem("code"));

form.addEventListener("submit", (event) => {
  const [code, pass] = input.value.trim().split("#pass=");
  if (!pass) return;
  event.preventDefault();
  location.assign(`${form.action}?${new URLSearchParams({ code })}#pass=${pass}`);
});

export {};
