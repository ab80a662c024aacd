import { gettext } from "../lib/i18n.js";
import { h } from "../lib/preact.js";

/**
 * Says when the figures cannot be relied on.
 * @param {{book: import("./main.js").Book}} props
 */
export default function Status({ book: { status, unanswered } }) {
  const notice = (/** @type {import("preact").ComponentChild[]} */ ...words) =>
    h("p", { class: "book-notice" }, ...words);
  return h(
    "div",
    { class: "book-line", role: "status" },
    status === "reconnecting" &&
      notice(
        gettext(
          "Offline. These figures may be out of date, and nothing can be recorded until the server is back.",
        ),
      ),
    status === "gone" &&
      notice(
        gettext(
          "This page is cut off: the table has a new code, or has been deleted. These figures no longer change.",
        ),
        " ",
        h("a", { href: "/" }, gettext("Enter a code")),
      ),
    unanswered &&
      notice(
        gettext(
          "Your last entry was sent but not answered, so it may have been recorded. Look in the book before you enter it again.",
        ),
      ),
  );
}
