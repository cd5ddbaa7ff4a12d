// A plan as Markdown, as in src/render/text/plan.rs.
import * as words from "./wording.js";

/** @typedef {import("./checklist.js").Step} Step */

/** @param {string} text */
const escape = (text) =>
  text
    .trim()
    .replace(/\s+/g, " ")
    .replace(/[\\[\]<*`]/g, "\\$&");

/** @param {import("./items.js").Item} item */
const task = (item) =>
  item.markdown +
  words
    .relations(item)
    .map((it) => `  - ${escape(it)}\n`)
    .join("");

/** @param {Step} step */
function checklist(step) {
  const notes = step.instructions.map(({ owner }) => `- [ ] Follow the upgrade notes for ${escape(owner)}\n`);
  const marked = [...notes, ...step.changes.map(task)].join("");
  const install = `- [ ] Install ${escape(step.id)}`;
  if (!step.guesses.length) return [marked + install];
  const guesses = step.guesses.map(task).join("");
  return [marked.trimEnd(), "#### Possibly breaking", words.GUESSES, guesses.trimEnd(), "#### Then", install];
}

/** @param {import("./plan.js").Route} route @param {Step[]} steps */
export function markdown(route, steps) {
  const { from, to, warnings, versions } = route;
  const blocks = [
    `# Upgrade from ${escape(from)} to ${escape(to)}`,
    words.size(steps),
    ...warnings.map((warning) => `> **Warning:** ${escape(words.warningText(warning))}`),
    steps.length && `Route: ${[from, ...steps.map((step) => step.id)].map(escape).join(" → ")}`,
    escape(words.onward(route)),
    ...steps.flatMap((step, at) => [
      `## Step ${at + 1}: ${escape(step.id)}`,
      `Why: ${escape(words.reasonText(step.reason))}.`,
      step.conditions.length &&
        `**Stop here only if ${escape(words.conditionText(step))}.** If you pass it by, still follow its notes.`,
      step.releases.length && `Covers: ${step.releases.map((it) => it.covered).join(", ")}`,
      escape(words.passedOver(step, to)),
      ...[...step.instructions, ...step.cautions].map((piece) => piece.markdown),
      "### Checklist",
      words.listedLater(step),
      ...checklist(step),
      words.leftOut(step) && `${words.leftOut(step)} \`milepost upgrade --all\` lists them.`,
    ]),
    versions.length &&
      `## Component versions\n\n${versions.map((change) => `- ${escape(words.versionText(change))}`).join("\n")}`,
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
