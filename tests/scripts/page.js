/** Just enough of a browser for the table's scripts to run in Node. `npm test` loads it before them. */

import { afterEach, beforeEach, mock } from "node:test";
import { setImmediate as settle } from "node:timers/promises";

const STEP_MS = 10;

/** What the page has opened since the test began. */
export const network = { sockets: [], requests: [] };

class Socket {
  static OPEN = 1;
  readyState = 0;
  sent = [];

  constructor(url) {
    this.url = url;
    network.sockets.push(this);
  }
  send(text) {
    this.sent.push(JSON.parse(text));
  }
  close() {
    this.readyState = 3;
  }

  // The server's side.
  accept(...frames) {
    this.readyState = Socket.OPEN;
    this.onopen();
    this.deliver(...frames);
    return this;
  }
  deliver(...frames) {
    for (const frame of frames) this.onmessage?.({ data: JSON.stringify(frame) });
  }
  drop(code = 1006) {
    this.onclose({ code });
  }
  sentOf(type) {
    return this.sent.filter((frame) => frame.type === type);
  }
}

/** A request stays open until the test answers it or the page aborts it. */
function fetch(url, { body, signal }) {
  return new Promise((resolve, reject) => {
    signal.addEventListener("abort", reject);
    function answer(json, status = 200) {
      resolve({ status, ok: status < 400, json: async () => json });
      return settle();
    }
    network.requests.push({ url, body: body && JSON.parse(body), answer });
  });
}

export const lastSocket = () => network.sockets.at(-1);
export const requestsTo = (route) => network.requests.filter(({ url }) => url.includes(`/${route}`));

/** Moves the fake clock on in small steps, so that promises settle between timers as they would in time. */
export async function pass(ms) {
  for (let passed = 0; passed < ms; passed += STEP_MS) {
    mock.timers.tick(STEP_MS);
    await settle();
  }
}

function openPage() {
  const events = new EventTarget();
  Object.assign(network, { sockets: [], requests: [] });
  Object.assign(globalThis, {
    addEventListener: events.addEventListener.bind(events),
    dispatchEvent: events.dispatchEvent.bind(events),
    document: Object.assign(new EventTarget(), { hidden: false, documentElement: { lang: "en-GB" } }),
  });
}

openPage();
Object.defineProperty(globalThis, "navigator", { value: { languages: [] } });
Object.assign(globalThis, {
  window: globalThis,
  location: { origin: "http://pub.test" },
  django: {
    gettext: (message) => message,
    pgettext: (_context, message) => message,
    ngettext: (one, many, count) => (count === 1 ? one : many),
  },
  MutationObserver: class {},
  WebSocket: Socket,
  fetch,
});

beforeEach(() => {
  openPage();
  mock.timers.enable({ apis: ["setTimeout", "setInterval", "Date"] });
  mock.method(performance, "now", () => Date.now());
  mock.method(Math, "random", () => 0.999);
});
afterEach(() => mock.reset());
