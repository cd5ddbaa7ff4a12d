import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { copiedBy, folderWith, newPage, root, serve } from "./support.js";

const example = await serve(root);
const { folder } = folderWith({
  "site.toml": "accent = '#ffee00'",
  "CHANGELOG.md": `## 1.0.0 - 2025-01-01
### Announcements
- One ends on 2025-06-01
- Two ends on 2025-09-01
### Fixed
${"- A fix\n".repeat(12)}- ${"unbroken".repeat(30)}

| a | b |
| - | - |
| ${"wide".repeat(40)} | c |

### Upgrade notes
#### Before
#### During
\`\`\`sh
acme migrate ${"--flag ".repeat(30)}
\`\`\`
#### After
- [x] Done[^1]

[^1]: A note.`,
});
const long = await serve(folder);

const PAGES = [
  ...["", "lts/0/", "lts/summary/", "lts/upgrade/", "2.0.0/", "2.0.0/upgrade/", "2.1.0/", "unreleased/", "support/"],
  ...["upgrade/", "upgrade/?from=1.0.0&component=loft", "upgrade/?from=banana", "404.html", "browse/search/?q=loft"],
  ...["browse/components/", "browse/components/scope/loft/", "browse/deadlines/", "browse/security/"],
]
  .map((path) => example.url + path)
  .concat(["", "1.0.0/", "1.0.0/upgrade/"].map((path) => long.url + path));

for (const colorScheme of ["light", "dark"]) {
  test(`every kind of page is accessible, fits 360 pixels and logs no error: ${colorScheme}`, async () => {
    const { page, errors, requests } = await newPage({ colorScheme });
    for (const url of PAGES) {
      await page.setViewportSize({ width: colorScheme === "light" ? 1280 : 360, height: 900 });
      await page.goto(url);
      if (url.includes("?")) await page.locator("#mp-status", { hasText: /\d|banana/ }).waitFor();
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run());
      assert.deepEqual(
        violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
        [],
        url,
      );
      await page.setViewportSize({ width: 360, height: 900 });
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, url);
    }
    assert.deepEqual(errors, []);
    assert.deepEqual(
      requests.filter((request) => new URL(request).hostname !== "127.0.0.1"),
      [],
    );
  });
}

test("the colour switch overrides the system, and is remembered", async () => {
  const { page } = await newPage({ colorScheme: "light" });
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await page.goto(example.url);
  assert.equal(await background(), "rgb(255, 255, 255)");
  await page.getByRole("button", { name: "Dark colours" }).click();
  await page.reload();
  assert.equal(await background(), "rgb(17, 19, 24)");
});

test("a long release is filtered by type, in its URL", async () => {
  const { page } = await newPage();
  await page.goto(`${long.url}1.0.0/`);
  await page.getByRole("button", { name: "2 announcements" }).click();
  await page.reload();
  assert.equal(await page.locator(".changes > li:visible").count(), 2);
  assert.deepEqual(await page.locator(".body h2:visible").allTextContents(), ["Announcements"]);
});

test("a change's own link keeps the filter, and a link to a hidden change shows it", async () => {
  const { page } = await newPage();
  await page.goto(`${long.url}1.0.0/?type=announcement`);
  await page.locator(".anchor:visible").first().click();
  assert.equal(await page.locator(".changes > li:visible").count(), 2);
  assert.match(page.url(), /\?type=announcement#./);
  const hidden = await page.locator('li[data-type="fix"]').first().getAttribute("id");
  await page.goto("about:blank");
  await page.goto(`${long.url}1.0.0/?type=announcement#${hidden}`);
  await page.locator(`[id="${hidden}"]`).waitFor();
});

test("code and whole releases are copied", async () => {
  const { page } = await newPage();
  await page.goto(`${long.url}1.0.0/upgrade/`);
  assert.deepEqual(await page.locator(".contents a").allTextContents(), ["Before", "During", "After"]);
  assert.match(await copiedBy(page, "Copy"), /^acme migrate( --flag)+$/);
  await page.reload();
  assert.equal(await copiedBy(page, "Copy for an LLM"), await (await fetch(`${long.url}1.0.0/llm.txt`)).text());
});

test("the browser tells past deadlines from future ones", async () => {
  const { page } = await newPage({ timezoneId: "America/Los_Angeles" });
  await page.clock.setFixedTime("2025-08-30T23:00:00-07:00");
  await page.goto(`${long.url}browse/deadlines/`);
  assert.match(await page.locator("main").textContent(), /Coming up.*In 2 days.*Two ends.*Past.*One ends/s);
});

test("a deadline that was moved is not coming up", async () => {
  const release = (/** @type {number} */ n) =>
    `## 1.${n}.0 - 2025-0${n}-01\n### Deprecated\n- Clay retires on 203${n}-01-05.\n`;
  const site = await serve(folderWith({ "CHANGELOG.md": release(2) + release(1) }).folder);
  const { page } = await newPage();
  await page.clock.setFixedTime("2026-01-01T12:00:00Z");
  await page.goto(`${site.url}browse/deadlines/`);
  assert.match(await page.locator("main").textContent(), /Coming up.*2032-01-05.*Superseded.*2031-01-05/s);
  assert.equal(await page.locator(".stop").count(), 1);
});
