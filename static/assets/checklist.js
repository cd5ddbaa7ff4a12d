// What each step of a route carries, and the whole as Markdown. See src/upgrade/contents.rs and src/render/plan.rs.
import { counted } from "./dom.js";

/**
 * @typedef {{ html: string, markdown: string }} Piece
 * @typedef {Piece & { owner: string }} Notes
 * @typedef {Piece & { id: string, components: string[], repeat: string | null }} Change
 * @typedef {{ url: string, covered: string, total: number, untyped: number, changes: Change[],
 *   cautions: (Piece & { title: string })[], notes?: Notes, entering?: Notes }} Details
 * @typedef {import("./plan.js").Route} Route
 * @typedef {ReturnType<typeof fill>[number]} Step
 */

/**
 * @param {Route} route
 * @param {import("./plan.js").Changelog} changelog
 * @param {(release: number) => Details} detailsOf
 * @param {string[]} components Keys of the components in use; none means all.
 */
export function fill(route, changelog, detailsOf, components) {
  let channel = route.channel;
  const steps = route.steps.map((step) => {
    const releases = step.releases.map((at) => ({
      ...detailsOf(at),
      release: changelog.releases[at],
      channel: changelog.channelOf[at],
    }));
    const entered = releases.flatMap((it) => (channel !== (channel = it.channel) && it.entering) || []);
    return {
      ...step,
      releases,
      condition: step.conditions.join(" or "),
      instructions: [...entered, ...releases.flatMap((it) => it.notes ?? [])],
      cautions: releases.flatMap((it) => it.cautions),
      changes: releases.flatMap((it) => it.changes.map((change) => ({ ...change, release: it.release.id }))),
    };
  });
  // Newest first, so that a repeated announcement shows at its newest.
  const announced = new Set();
  /** @param {Change} change */
  const shows = ({ components: named, repeat }) =>
    (!components.length || !named.length || named.some((key) => components.includes(key))) &&
    (!repeat || (!announced.has(repeat) && announced.add(repeat)));
  for (const step of steps.toReversed()) step.changes = step.changes.toReversed().filter(shows).reverse();
  return steps;
}

/** The sentence about the changes that a step leaves out. @param {Step} step */
export function leftOut({ releases, changes }) {
  const others = releases.reduce((sum, it) => sum + it.total, -changes.length);
  const untyped = releases.reduce((sum, it) => sum + it.untyped, 0);
  const caveat = untyped ? ` The notes give no type for ${untyped} of them, so read those.` : "";
  return others ? `Not shown: ${counted(others, "other change")}.${caveat}` : "";
}

/** @param {string} words */
const escape = (words) =>
  words
    .trim()
    .replace(/\s+/g, " ")
    .replace(/[\\[\]<*`]/g, "\\$&");

/** @param {Route} route @param {Step[]} steps */
export function markdown({ from, to, warnings, versions }, steps) {
  const blocks = [
    `# Upgrade from ${escape(from)} to ${escape(to)}`,
    ...warnings.map((warning) => `> **Warning:** ${escape(warning)}`),
    steps.length
      ? `Route: ${[from, ...steps.map((step) => step.id)].map(escape).join(" → ")}`
      : "There is nothing to do.",
    ...steps.flatMap((step, at) => [
      `## Step ${at + 1}: ${escape(step.id)}`,
      `Why: ${escape(step.reason)}.`,
      step.condition && `**Stop here only if ${escape(step.condition)}.** If you pass it by, still follow its notes.`,
      step.releases.length && `Covers: ${step.releases.map((it) => it.covered).join(", ")}`,
      ...[...step.instructions, ...step.cautions].map((piece) => piece.markdown),
      "### Checklist",
      step.instructions.map(({ owner }) => `- [ ] Follow the upgrade notes for ${escape(owner)}\n`).join("") +
        `${step.changes.map((change) => change.markdown).join("")}- [ ] Install ${escape(step.id)}`,
      leftOut(step),
    ]),
    versions.length && `## Component versions\n\n${versions.map((line) => `- ${escape(line)}`).join("\n")}`,
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
