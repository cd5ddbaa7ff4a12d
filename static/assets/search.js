// The search page. Its state is the URL, and nothing is fetched until it is used.
import { counted, h, load, part, suggest } from "./dom.js";
import { matches, patternOf, termsOf } from "./search-index.js";

/** @typedef {ReturnType<typeof matches> extends AsyncGenerator<infer T> ? T : never} Match */

const PAGE = 30;
const EXCERPT = 260;
const form = /** @type {HTMLFormElement} */ (part("search"));
const fields = /** @type {HTMLInputElement[]} */ ([...form.elements]);
const indexUrl = new URL(form.dataset.index ?? "", location.href);
const [results, status, more] = ["results", "status", "more"].map(part);
let asked = 0;

/** The stretch of a text around its first match, with matches marked. @param {string} text @param {RegExp} pattern */
function marked(text, pattern) {
  const found = text.search(pattern);
  const start = found > EXCERPT - 60 ? found - 80 : 0;
  const shown = (start ? "…" : "") + text.slice(start, start + EXCERPT) + (text.length > start + EXCERPT ? "…" : "");
  return shown.split(pattern).map((piece, at) => (at % 2 ? h("mark", {}, piece) : piece));
}

/** @param {Match} match @param {RegExp} pattern @param {Record<string, string>} labels */
function resultView({ id, url, date, type, text, more, components }, pattern, labels) {
  const label = labels[type] ?? (type === "notes" ? "Upgrade notes" : "Release");
  const facts = [
    h("b", {}, ...marked(id, pattern)),
    ...(date && !id.includes(date) ? [date] : []).map((day) => h("span", {}, day)),
  ];
  const named = components.slice(0, 4).map((name) => h("code", {}, ...marked(name, pattern)));
  const link = h("a", { href: url }, ...marked(text || `${label} ${id}`, pattern));
  const view = h(
    "li",
    {},
    h("p", { className: "meta" }, h("span", { className: "badge" }, label), ...facts, ...named),
    link,
  );
  view.dataset.type = type;
  if (pattern.test(more) && !pattern.test(text)) view.append(h("p", {}, ...marked(more, pattern)));
  return view;
}

async function search() {
  const turn = ++asked;
  const given = fields.map((field) => [field.name, field.value.trim()]).filter(([, value]) => value);
  history.replaceState(null, "", given.length ? `?${new URLSearchParams(given)}` : location.pathname);
  const query = { q: "", type: "", channel: "", component: "", ...Object.fromEntries(given) };
  const found = matches(indexUrl, query);
  const pattern = new RegExp(`(${termsOf(query.q).map(patternOf).join("|") || "(?!)"})`, "iu");
  let next = given.length ? found.next() : undefined;

  /** @param {HTMLElement[]} views Those that are shown already. */
  const addPage = async (views) => {
    const goal = views.length + PAGE;
    let upcoming;
    try {
      for (
        upcoming = await next;
        upcoming?.value && views.length < goal && turn === asked;
        upcoming = await (next = found.next())
      ) {
        const view = resultView(upcoming.value, pattern, (await load(indexUrl)).types);
        // The release that was asked for by name comes first.
        const isNamed = upcoming.value.type === "release" && termsOf(upcoming.value.id)[0] === termsOf(query.q)[0];
        views[isNamed ? "unshift" : "push"](view);
      }
    } catch {
      status.textContent = "The search index did not load. Try again.";
      return;
    }
    if (turn !== asked) return;
    results.replaceChildren(...views);
    more.hidden = !upcoming?.value;
    more.onclick = () => addPage(views).then(() => views[goal]?.querySelector("a")?.focus());
    status.textContent = !given.length
      ? ""
      : more.hidden
        ? counted(views.length, "result")
        : `The newest ${views.length} results`;
  };
  await addPage([]);
}

const opening = new URLSearchParams(location.search);
for (const field of fields) field.value = opening.get(field.name) ?? "";
const component = fields.find((field) => field.name === "component");
component?.addEventListener("focus", async () => suggest(component, (await load(indexUrl)).components), { once: true });
form.addEventListener("input", search);
form.addEventListener("submit", (event) => event.preventDefault());
fields[0].focus();
search();
