import { h, render } from "../lib/preact.js";
import { stayAwake } from "../table/awake.js";
import { TableStore } from "../table/store.js";
import { App } from "./app.js";
import { followAddress } from "./listeners/address.js";
import { announce } from "./listeners/announcer.js";
import { callAttention } from "./listeners/attention.js";
import { spareACrowdTheChances } from "./listeners/crowd.js";
import { ownUpToDeadlines } from "./listeners/deadlines.js";
import { keepDiceFair } from "./listeners/fairness.js";

const root = /** @type {HTMLElement} */ (document.getElementById("table"));
const { code = "", site } = root.dataset;

const wish = new URLSearchParams(location.hash.slice(1));
// Clear the fragment, so that a reload starts no second game. An unused pass stays, for "Open in browser".
if (!wish.has("pass")) history.replaceState(null, "", location.pathname);
addEventListener("hashchange", () => location.reload());

const store = new TableStore(code);
const salt = keepDiceFair(store);
announce(store, /** @type {HTMLElement} */ (document.getElementById("announcements")));
callAttention(store);
followAddress(store);
ownUpToDeadlines(store);
spareACrowdTheChances(store);
stayAwake();

root.replaceChildren();
render(
  h(App, { store, salt, site: site || null, startNow: wish.has("start"), pass: wish.get("pass") }),
  root,
);
