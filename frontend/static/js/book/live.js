/** Keeps a book page's HTML up to date, fetching only changed parts. See games/web/pages/book/parts.py. */

const PART = /<!--part:(\w+)-->([\s\S]*?)<!--\/part-->/g;
const LIVE = /<!--live:(\d+):(\w+)-->/;

const SHORTEST_REST_MS = 300;
const RETRY_MS = 2000;
const MOST_FRUITLESS_TRIES = 40;

export class LivePage {
  /** @type {Record<string, string>} By digest. */
  #parts = {};
  #live;
  #wanted = 0;
  #timer = 0;
  #requests = 0;
  #fruitless = 0;
  stopped = false;

  /**
   * @param {string} html The live area, as the server first sent it.
   * @param {(html: string) => Promise<void>} show
   */
  constructor(html, show) {
    const [, version, live] = LIVE.exec(html) ?? [];
    this.version = Number(version);
    this.#live = live;
    this.#parts[live] = html.replace(PART, (_, digest, part) => {
      this.#parts[digest] = part;
      return `<!--part:${digest}--><!--/part-->`;
    });
    this.show = show;
    document.addEventListener("visibilitychange", () => this.changed(this.#wanted, 0));
  }

  async start() {
    await this.show(this.#html());
    this.#followUp(true);
  }

  /**
   * @param {number} version The book may have changed by this version of the table.
   * @param {number} spread In ms. A room's pages each pick a moment in it, so that they do not all ask at once.
   */
  changed(version, spread) {
    this.#wanted = version;
    if (version <= this.version || document.hidden) return;
    this.#timer ||= setTimeout(
      () => this.refresh({ "Book-Has": String(this.version) }),
      SHORTEST_REST_MS + Math.random() * spread,
    );
  }

  /** @param {Record<string, string>} [known] Without it, the page is drawn again even if the book is unchanged. */
  async refresh(known = {}) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (this.stopped) return;
    const request = ++this.#requests;
    const [held, before] = [this.#parts, this.#live];
    try {
      const headers = { ...known, "Book-Parts": Object.keys(held).join(" ") };
      const response = await fetch(location.href, { headers });
      const answer = response.status === 304 ? null : await response.json();
      if (request !== this.#requests) return;
      if (answer) await this.#take(answer, held);
      this.#followUp(this.#live !== before);
    } catch {
      if (request === this.#requests) this.#retry();
    }
  }

  /**
   * @param {{version: number, live: string, parts: Record<string, string>}} answer
   * @param {Record<string, string>} held
   */
  async #take({ version, live, parts }, held) {
    const all = { ...held, ...parts };
    const used = [live, ...Array.from(all[live].matchAll(PART), ([, digest]) => digest)];
    this.#parts = Object.fromEntries(used.map((digest) => [digest, all[digest]]));
    this.#live = live;
    this.version = version;
    await this.show(this.#html());
  }

  #html() {
    return this.#parts[this.#live].replace(PART, (_, digest) => this.#parts[digest]);
  }

  /** @param {boolean} changed Reviews are solved in the background, and no notice tells of them. */
  #followUp(changed) {
    if (changed) this.#fruitless = 0;
    if (document.querySelector("[data-unreviewed]")) this.#retry();
  }

  #retry() {
    if (this.#fruitless++ < MOST_FRUITLESS_TRIES) this.#timer ||= setTimeout(() => this.refresh(), RETRY_MS);
  }
}
