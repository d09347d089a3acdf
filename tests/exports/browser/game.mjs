// A Godot web export in a real browser window. xtask passes the arguments and owns the display.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";

const [executablePath, origin, screenshots] = process.argv.slice(2);
const PATIENCE_MS = 240_000;

/** Sends real X events. The browser itself handles Escape, so injected events would miss it. */
export function xdotool(...words) {
  execFileSync("xdotool", words.map(String));
}

/** Runs in the page. */
async function storedPaths() {
  const result = (request) =>
    new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
  const database = await result(indexedDB.open("/userfs"));
  const paths = await result(database.transaction("FILE_DATA").objectStore("FILE_DATA").getAllKeys());
  database.close();
  return paths;
}

export class Game {
  #lines = [];
  #problems = [];

  /** Runs `play` in a new Chromium, whose display has `scale` pixels to a point. */
  static async run(play, { scale = 1, page = { viewport: null } } = {}) {
    const browser = await chromium.launch({
      executablePath,
      headless: false,
      args: [
        "--use-angle=swiftshader",
        "--enable-unsafe-swiftshader",
        "--disable-quic",
        "--window-position=0,0",
        `--window-size=${scale === 1 ? "800,590" : "500,400"}`,
        `--force-device-scale-factor=${scale}`,
      ],
    });
    await Game.#playIn(browser, () => browser.newPage(page), play);
  }

  /** Playwright drives only a Firefox of its own, and Puppeteer drives any. */
  static async runInFirefox(play) {
    const browser = await puppeteer.launch({
      browser: "firefox",
      executablePath,
      headless: false,
      defaultViewport: null,
      args: ["--width=800", "--height=590"],
      extraPrefsFirefox: {
        "focusmanager.testmode": false,
        "network.dns.disabled": true,
        "webgl.force-enabled": true,
      },
    });
    // With no window manager, nothing gives its window the focus.
    xdotool("search", "--sync", "--onlyvisible", "--name", "Firefox", "windowfocus");
    await Game.#playIn(browser, async () => (await browser.pages())[0], play);
  }

  /** Fails if the console shows an error. */
  static async #playIn(browser, openPage, play) {
    try {
      const game = new Game(await openPage());
      await play(game);
      game.#requireCleanConsole();
    } finally {
      await browser.close();
    }
  }

  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("console", (message) => {
      (message.type() === "error" ? this.#problems : this.#lines).push(message.text());
    });
    page.on("pageerror", (error) => this.#problems.push(String(error)));
    page.on("crash", () => this.#problems.push("the page crashed"));
  }

  async open(query = "") {
    await this.page.goto("about:blank");
    this.#lines = [];
    await this.page.goto(`${origin}/${query}`);
    // A new Firefox keeps the focus in its address bar, and then refuses to lock the pointer.
    if (!(await this.page.evaluate(() => document.hasFocus()))) xdotool("key", "F6");
  }

  /** Reads the console on to the first line that `accept` gives a value for, and returns that. */
  async until(what, accept) {
    const deadline = Date.now() + PATIENCE_MS;
    let last = "nothing";
    while (Date.now() < deadline) {
      this.#requireCleanConsole();
      while (this.#lines.length > 0) {
        last = this.#lines.shift();
        const value = accept(last);
        if (value) return value;
      }
      await sleep(50);
    }
    throw new Error(`never true: ${what}; the last line was ${last}`);
  }

  /** With `?report`, the sample prints its state as JSON four times a second. */
  async report(what, holds = () => true) {
    this.skip();
    return this.until(what, (line) => {
      const state = line.startsWith("Report ") && JSON.parse(line.slice("Report ".length));
      return state && holds(state) && state;
    });
  }

  /** Waits for a new report that `holds`, and counts that as a passed test. */
  async expect(what, holds) {
    const state = await this.report(what, holds);
    console.log(`ok ${what}`);
    return state;
  }

  /** Godot copies user:// to IndexedDB over the frames after a write, which can be slow ones. */
  async untilStored(extension) {
    const deadline = Date.now() + PATIENCE_MS;
    while (!(await this.page.evaluate(storedPaths)).some((path) => path.endsWith(extension))) {
      if (Date.now() > deadline) throw new Error(`no ${extension} file reached IndexedDB`);
      await sleep(200);
    }
  }

  /** Drops what the console has shown so far. */
  skip() {
    this.#lines = [];
  }

  /** Clicks at fractions of the page's width and height. */
  async click(across, down) {
    const [x, y] = await this.page.evaluate(
      ([across, down]) => [
        (screenX + innerWidth * across) * devicePixelRatio,
        (screenY + outerHeight - innerHeight * (1 - down)) * devicePixelRatio,
      ],
      [across, down],
    );
    xdotool("mousemove", Math.round(x), Math.round(y), "sleep", 0.2, "click", 1);
  }

  /** As from a file manager. A page's own drop events cannot carry a file's entry. */
  async drop(path) {
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: [path], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await session.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
    }
  }

  async screenshot(name) {
    await this.page.screenshot({ path: join(screenshots, `${name}.png`) });
  }

  #requireCleanConsole() {
    if (this.#problems.length > 0) {
      throw new Error(`the console shows:\n${this.#problems.join("\n")}`);
    }
  }
}
