// The feeds, as parsers that share no code with milepost read them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { parseAtomFeed, parseJsonFeed } from "feedsmith";
import ICAL from "ical.js";
import { folderWith, newPage, serve } from "./support.js";

const awkward = `Ends; on 2025-06-30, with Vec<T> & ]]> ${"修复 ".repeat(40)}done`;
const { folder } = folderWith({
  "CHANGELOG.md": `## 1.1.0 - 2025-02-01\n### Deprecated\n- ${awkward}\u0007\n## 1.0.0`,
});
const { url } = await serve(folder);
const text = async (path) => (await fetch(url + path)).text();

test("Atom", async () => {
  const xml = await text("atom.xml");
  assert.deepEqual(
    parseAtomFeed(xml).entries.map((entry) => entry.id),
    [`${url}1.1.0/`, `${url}1.0.0/`],
  );
  const { page } = await newPage();
  const strict = (source) => new DOMParser().parseFromString(source, "text/xml").querySelector("parsererror");
  assert.equal(await page.evaluate(strict, xml), null);
});

test("JSON Feed", async () => {
  const { items } = parseJsonFeed(await text("feed.json"));
  assert.match(items[0].content_html, /Vec&lt;T&gt; &amp;/);
});

test("iCalendar", async () => {
  const calendar = await text("deadlines.ics");
  const event = new ICAL.Event(new ICAL.Component(ICAL.parse(calendar)).getFirstSubcomponent("vevent"));
  assert.equal(event.startDate.toString(), "2025-06-30");
  assert.equal(event.description.split("\n")[0], `${awkward}\ufffd`);
  assert.ok(calendar.split("\r\n").every((line) => Buffer.byteLength(line) <= 75));
});
