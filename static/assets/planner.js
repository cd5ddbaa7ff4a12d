// The planner's form. Its state is the URL, so a plan can be shared.
import { fill } from "./checklist.js";
import { counted, h, load, part, suggest } from "./dom.js";
import { draw } from "./plan-view.js";
import { Changelog } from "./plan.js";

const form = /** @type {HTMLFormElement} */ (part("planner"));
const [from, to, component] = form.querySelectorAll("input");
const indexUrl = new URL(form.dataset.index ?? "", location.href);
/** @type {string[]} */
let chosen = [];
let asked = 0;

/** @param {string} text @param {boolean} [failed] */
const say = (text, failed) => Object.assign(part("status"), { textContent: text, className: failed ? "notice skip" : "" });

/** @type {Promise<[import("./plan.js").Index, Changelog]>} */
const ready = load(indexUrl).then((/** @type {import("./plan.js").Index} */ index) => {
  const ids = index.channels.flatMap(({ start, end }) => index.releases.slice(start, end).reverse()).map(({ id }) => id);
  suggest(from, ids);
  suggest(to, ids);
  if (component) suggest(component, index.components.map(([, name]) => name));
  return [index, new Changelog(index)];
});

async function show() {
  const turn = ++asked;
  part("plan").replaceChildren();
  part("chosen").replaceChildren(...chosen.map((name) => h("button", { type: "button", ariaLabel: `Remove ${name}`, onclick: () => remove(name) }, `${name} ×`)));
  try {
    const [index, changelog] = await ready;
    if (!from.value.trim()) return say("");
    const keys = chosen.map((name) => {
      const known = index.components.find((names) => names.some((it) => it.toLowerCase() === name.toLowerCase()));
      if (!known) throw new Error(`No change names the component ${name}.`);
      return known[0];
    });
    const route = changelog.route(from.value.trim(), to.value.trim());
    const releases = route.steps.flatMap((step) => step.releases);
    const numbers = [...new Set(releases.map((at) => Math.floor(at / index.chunkSize)))];
    say("Loading…");
    const chunks = new Map(await Promise.all(numbers.map(async (it) => /** @type {const} */ ([it, await load(new URL(`${it}.json`, indexUrl))]))));
    if (turn !== asked) return;
    const steps = fill(route, changelog, (at) => chunks.get(Math.floor(at / index.chunkSize))[at % index.chunkSize], keys);
    const changes = counted(steps.flatMap((step) => step.changes).length, "change");
    say(steps.length ? `${counted(steps.length, "step")} across ${counted(releases.length, "release")}, with ${changes} to read.` : "There is nothing to do.");
    await draw(part("plan"), route, steps);
  } catch (error) {
    if (turn === asked) say(error instanceof Error ? error.message : String(error), true);
  }
}

function submit() {
  if (component?.value.trim()) {
    chosen = [...new Set([...chosen, component.value.trim()])];
    component.value = "";
  }
  const pairs = [["from", from.value.trim()], ["to", to.value.trim()], ...chosen.map((name) => ["component", name])];
  const query = `?${new URLSearchParams(pairs.filter(([, value]) => value))}`;
  if (query !== location.search) history.pushState(null, "", query);
  shownQuery = location.search;
  show();
}

/** @param {string} name */
function remove(name) {
  chosen = chosen.filter((other) => other !== name);
  component?.focus();
  submit();
}

/** @type {string | undefined} */
let shownQuery;

function restore() {
  // Following a link to a step changes only the fragment.
  if (shownQuery === location.search) return;
  shownQuery = location.search;
  const query = new URLSearchParams(location.search);
  [from.value, to.value, chosen] = [query.get("from") ?? "", query.get("to") ?? "", query.getAll("component")];
  show();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  submit();
});
// Picking from a list needs no second click.
form.addEventListener("input", (event) => {
  if (!(event instanceof InputEvent) || event.inputType === "insertReplacementText") submit();
});
addEventListener("popstate", restore);
restore();
