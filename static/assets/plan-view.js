// Draws a plan: the route, then a checklist whose ticks survive a reload.
import { leftOut, markdown } from "./checklist.js";
import { addCopyButtons, copyOnClick, h, stored } from "./dom.js";

/** @typedef {import("./checklist.js").Step} Step */
/** @typedef {(key: string, label?: string) => HTMLInputElement} Tick */

/** Steps are added in batches, so that the first show at once however long the plan is. */
const BATCH = 25;

/** @param {HTMLElement} root @param {import("./plan.js").Route} route @param {Step[]} steps */
export async function draw(root, route, steps) {
  // Ticks belong to one starting point, so that another upgrade never looks half done.
  const key = `ticks ${location.pathname} ${route.from}`;
  const done = new Set(stored(key)?.split("\n"));
  /** @param {string} name @param {string} [label] */
  const tick = (name, label) => {
    const box = h("input", { type: "checkbox", checked: done.has(name) });
    if (label) box.ariaLabel = label;
    box.addEventListener("change", () => {
      if (box.checked) done.add(name);
      else done.delete(name);
      stored(key, [...done].join("\n"));
    });
    return box;
  };
  const clear = () => {
    done.clear();
    stored(key, "");
    for (const box of root.querySelectorAll("input")) box.checked &&= box.disabled;
  };

  const list = h("ol", { className: "steps" });
  root.replaceChildren(
    h("h2", {}, `${route.from} to ${route.to}`),
    ...route.warnings.map((text) => h("p", { className: "notice skip" }, text)),
  );
  if (!steps.length) return;
  const copy = copyOnClick(h("button", {}, "Copy as Markdown"), () => markdown(route, steps));
  const tools = h(
    "p",
    { className: "tools" },
    copy,
    h("button", { onclick: () => print() }, "Print"),
    h("button", { onclick: clear }, "Clear ticks"),
  );
  root.append(diagram(route.from, steps), tools, list);
  if (route.versions.length)
    root.append(h("h3", {}, "Component versions"), h("ul", {}, ...route.versions.map((line) => h("li", {}, line))));
  for (const [at, step] of steps.entries()) {
    list.append(stepView(step, at + 1, tick));
    if (at % BATCH === BATCH - 1) await new Promise((resolve) => setTimeout(resolve));
    if (!list.isConnected) return;
  }
}

/** @param {string} from @param {Step[]} steps */
function diagram(from, steps) {
  const stops = steps.map((step, at) => {
    const role = at + 1 === steps.length ? "Target" : step.condition ? "Conditional stop" : "Stop";
    return h(
      "li",
      { className: role === "Target" ? "" : "stop" },
      h("a", { href: `#mp-step-${at + 1}` }, step.id),
      h("small", {}, role),
    );
  });
  return h(
    "ol",
    { className: "route", ariaLabel: "Route" },
    h("li", {}, from, h("small", {}, "You are here")),
    ...stops,
  );
}

/** The HTML was made safe when the site was built. Its ids would clash here. @param {string} innerHTML */
function built(innerHTML) {
  const holder = h("div", { innerHTML });
  for (const heading of holder.querySelectorAll(":is(h5, h6)[id]")) heading.removeAttribute("id");
  return holder;
}

/** @param {Step} step @param {number} number @param {Tick} tick */
function stepView(step, number, tick) {
  const covered = h("p", { className: "mentions" }, step.releases.length ? "Covers " : "");
  for (const [at, { url, release }] of step.releases.entries()) {
    covered.append(
      at ? ", " : "",
      h("a", { href: url }, release.id),
      release.skip ? " (skip)" : release.prerelease ? " (prerelease)" : "",
    );
  }
  const why = step.reason === "target" ? "The release that you want." : `Why: ${step.reason}.`;
  const view = h(
    "li",
    { id: `mp-step-${number}` },
    h("h3", {}, `Step ${number}: ${step.id}`),
    h("div", {}, why),
    covered,
  );
  if (step.condition)
    view.append(
      h(
        "p",
        { className: "notice stop" },
        h("b", {}, `Stop here only if ${step.condition}.`),
        " If you pass it by, still follow its notes.",
      ),
    );
  /** @param {string} title @param {string} html */
  const runbook = (title, html) => view.append(h("div", { className: "runbook" }, h("h4", {}, title), built(html)));
  for (const { owner, html } of step.instructions) runbook(`Upgrade notes for ${owner}`, html);
  for (const { title, html } of step.cautions) runbook(title, html);
  /** @param {string} text */
  const task = (text) => view.append(h("label", { className: "task" }, tick(text), text));
  view.append(h("h4", {}, "Checklist"));
  for (const { owner } of step.instructions) task(`Follow the upgrade notes for ${owner}`);
  for (const change of step.changes) {
    const holder = built(change.html);
    for (const [at, item] of holder.querySelectorAll(".changes > li, .actions > ul > li").entries()) {
      item.prepend(tick(`${change.release} ${change.id} ${at}`, item.textContent.trim().slice(0, 120)));
    }
    view.append(holder);
  }
  task(`Install ${step.id}`);
  view.append(h("p", { className: "mentions" }, leftOut(step)));
  addCopyButtons(view);
  return view;
}
