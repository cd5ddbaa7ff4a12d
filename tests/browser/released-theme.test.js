// A site may have copied the templates of the first release. Today's scripts must work with them.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folderWith, newPage, root, serve } from "./support.js";

const { folder } = folderWith({
  "site.toml": "",
  "CHANGELOG.md": "## 1.1.0\n- Drop support for gas\n- Fix the fan\n### Removed\n- The damper\n## 1.0.0\n- Wood\n",
});
cpSync(join(root, "tests/released-theme"), join(folder, "templates"), { recursive: true });
const { url } = await serve(folder);

test("its planner plans, ticks and unfolds", async () => {
  const { page, errors } = await newPage();
  await page.goto(`${url}upgrade/`);
  await page.getByLabel("I run").fill("1.0.0");
  await page.keyboard.press("Enter");
  await page.getByRole("checkbox", { name: "The damper" }).check();
  await page.getByText("1 of 3 done").waitFor();
  await page.getByText("Not shown").click();
  await page.getByText("Fix the fan").waitFor();
  assert.deepEqual(errors, []);
});

test("its search finds", async () => {
  const { page, errors } = await newPage();
  await page.goto(`${url}browse/search/?q=damper`);
  await page.getByText("The damper").waitFor();
  assert.deepEqual(errors, []);
});
