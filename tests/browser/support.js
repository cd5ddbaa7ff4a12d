// A browser, and sites served to it by `milepost serve`.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
const binary = process.env.MILEPOST ?? join(process.env.CARGO_TARGET_DIR ?? join(root, "target"), "debug", "milepost");

export const milepost = (...args) => promisify(execFile)(binary, args);

const cleanUps = [];
after(async () => {
  for (const cleanUp of cleanUps.reverse()) await cleanUp();
});

/** A temporary folder with these files, and a way to write more. */
export function folderWith(files) {
  const folder = mkdtempSync(join(tmpdir(), "milepost-"));
  cleanUps.push(() => rmSync(folder, { recursive: true }));
  const write = (name, text) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  };
  for (const [name, text] of Object.entries(files)) write(name, text);
  return { folder, write };
}

export async function serve(source, port = "0") {
  const server = spawn(binary, ["serve", source, "--port", port], { stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(server, "exit");
  const stop = () => (server.kill(), exited);
  cleanUps.push(stop);
  const [line] = await once(createInterface(server.stdout), "line");
  return { url: line.split(" ").at(-1), stop };
}

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!found) throw new Error("Chromium is not on PATH. Install it, or set CHROMIUM.");
  return found;
}

let browser;

/** A page in a fresh profile. `errors` gathers its console errors, and `requests` what it fetches. */
export async function newPage(options = {}) {
  if (!browser) {
    const args = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"];
    browser = await chromium.launch({ executablePath: findChromium(), args });
    cleanUps.push(() => browser.close());
  }
  const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
  const page = await context.newPage();
  const [errors, requests] = [[], []];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("request", (request) => requests.push(request.url()));
  return { page, errors, requests };
}

/** Presses a copy button, and gives what it copied. */
export async function copiedBy(page, name) {
  await page.getByRole("button", { name, exact: true }).first().click();
  await page.getByRole("button", { name: "Copied" }).waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

/** Presses Tab until the element has the focus. */
export async function tabTo(page, locator) {
  for (let presses = 0; presses < 60; presses++) {
    if (await locator.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press("Tab");
  }
  throw new Error(`Tab never reaches ${locator}`);
}
