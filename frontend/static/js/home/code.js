/** A pasted link may end in a secret. It goes on as a fragment, which no server log sees. */

const form = /** @type {HTMLFormElement} */ (document.querySelector(".code-form"));
const input = /** @type {HTMLInputElement} */ (form.elements.namedItem("code"));

form.addEventListener("submit", (event) => {
  const [code, secret] = input.value.trim().split("#");
  if (!code || !secret) return;
  event.preventDefault();
  const query = new URLSearchParams(secret.startsWith("screen=") ? { code, screen: "1" } : { code });
  location.assign(`${secret.startsWith("link=") ? "/me" : `${form.action}?${query}`}#${secret}`);
});

export {};
