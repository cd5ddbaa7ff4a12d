import assert from "node:assert/strict";
import { connect, createServer } from "node:net";
import { once } from "node:events";
import { test } from "node:test";
import { folderWith, newPage, serve } from "./support.js";

const notes = (first) => `## 1.0.0\n- ${first}\n${"- More\n".repeat(150)}`;

async function preview() {
  const { folder, write } = folderWith({ "CHANGELOG.md": notes("Before") });
  return { folder, write, ...(await serve(folder)), ...(await newPage()) };
}

test("a save reloads the page where it was", async () => {
  const { page, url, write } = await preview();
  await page.goto(`${url}1.0.0/`);
  await page.evaluate(() => scrollTo(0, 1500));
  write("CHANGELOG.md", notes("After"));
  await page.getByText("After").waitFor();
  await page.waitForFunction(() => scrollY === 1500);
});

test("an error shows as text over the last good page until it is mended", async () => {
  const { page, url, write } = await preview();
  const overlay = page.locator("#milepost-errors");
  await page.goto(`${url}1.0.0/`);
  write("site.toml", "'<b>title</b>' = 1");
  assert.match(await overlay.textContent(), /unknown key `<b>title<\/b>`.*site.toml:1:1/s);
  assert.ok(await page.getByText("Before").isVisible());
  write("site.toml", "title = 'Mended'");
  await page.getByRole("link", { name: "Mended" }).waitFor();
  assert.equal(await overlay.count(), 0);
});

test("fifty fresh page loads all finish", async () => {
  const { url } = await preview();
  for (let load = 0; load < 50; load++) {
    const { page, errors } = await newPage();
    assert.equal((await page.goto(`${url}upgrade/`)).status(), 200);
    assert.deepEqual(errors, []);
    await page.context().close();
  }
});

test("ten tabs all load and all reload", async () => {
  const { page, url, write } = await preview();
  const tabs = [page];
  while (tabs.length < 10) tabs.push(await page.context().newPage());
  for (const tab of tabs) await tab.goto(`${url}1.0.0/`);
  for (const text of ["After", "Once again"]) {
    write("CHANGELOG.md", notes(text));
    await Promise.all(tabs.map((tab) => tab.getByText(text).waitFor()));
  }
});

test("the page reconnects after a restart", async () => {
  const { page, url, write, stop, folder } = await preview();
  await page.goto(`${url}1.0.0/`);
  await stop();
  write("CHANGELOG.md", notes("After"));
  await serve(folder, new URL(url).port);
  await page.getByText("After").waitFor();
});

test("reloading works through a forwarded port", async () => {
  const { page, url, write } = await preview();
  const forwarder = createServer((near) => {
    const far = connect(new URL(url).port, "127.0.0.1");
    near.pipe(far).pipe(near);
    for (const end of [near, far]) end.on("error", () => {}).unref();
  });
  await once(forwarder.listen(0, "127.0.0.1").unref(), "listening");
  await page.goto(`http://localhost:${forwarder.address().port}/1.0.0/`);
  write("CHANGELOG.md", notes("After"));
  await page.getByText("After").waitFor();
});
