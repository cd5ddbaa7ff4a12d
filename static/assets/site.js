// What every page has: the scheme switch, copy buttons, the search key, and filters on long releases.
import { addCopyButtons, copyOnClick, h, part, stored } from "./dom.js";

const LONG_RELEASE = 12;

function switchScheme() {
  const [button, root] = [part("scheme"), document.documentElement];
  if (!button) return;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.dataset.scheme ? root.dataset.scheme === "dark" : system.matches);
  button.ariaPressed = String(isDark());
  button.addEventListener("click", () => {
    const dark = !isDark();
    // Choosing what the system has goes back to following it.
    root.dataset.scheme = dark === system.matches ? "" : dark ? "dark" : "light";
    stored("scheme", root.dataset.scheme);
    button.ariaPressed = String(dark);
  });
}

/** @param {HTMLElement} body */
function filterByType(body) {
  const changes = [...body.querySelectorAll("li")].filter((item) => item.dataset.type);
  const counts = [...document.querySelectorAll("a")].filter((link) => link.dataset.type);
  if (changes.length < LONG_RELEASE || counts.length < 2) return;
  const buttons = [h("button", { value: "" }, "All"), ...counts.map((link) => h("button", { value: link.dataset.type }, link.text))];
  const bar = h("div", { className: "filters", role: "group", ariaLabel: "Show changes of one type" }, ...buttons);
  body.before(bar);

  /** @param {string} type */
  const show = (type) => {
    for (const button of buttons) button.ariaPressed = String(button.value === type);
    for (const change of changes) change.hidden = Boolean(type) && change.dataset.type !== type;
    // Backwards, so that a heading knows whether anything under it is left.
    let deepestShown = 0;
    for (const block of /** @type {HTMLElement[]} */ ([...body.children]).reverse()) {
      const level = Number(/^H(\d)$/.exec(block.tagName)?.[1] ?? 7);
      const isLeft = level < 7 ? deepestShown > level : block.querySelector(".changes > li:not([hidden])");
      block.hidden = Boolean(type) && !isLeft;
      if (isLeft) deepestShown = level;
      if (type && block instanceof HTMLDetailsElement) block.open = true;
    }
  };
  /** @param {string} type */
  const choose = (type) => {
    const url = new URL(location.href);
    url.search = type && `type=${type}`;
    history.replaceState(null, "", url);
    show(type);
  };
  for (const button of buttons) button.addEventListener("click", () => choose(button.value));
  for (const link of document.querySelectorAll(".contents a")) link.addEventListener("click", () => choose(""));
  const asked = new URLSearchParams(location.search).get("type");
  show(buttons.find((button) => button.value === asked)?.value ?? "");
}

/** A link to a change opens the folds around it. */
function revealTarget() {
  const target = document.querySelector(":target");
  for (let fold = target?.closest("details"); fold; fold = fold.parentElement?.closest("details")) {
    fold.open = true;
    target?.scrollIntoView();
  }
}

addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.matches("input:not([type=checkbox]), select, textarea");
  if (event.key !== "/" || isTyping || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const field = part("search")?.querySelector("input");
  if (field) field.focus();
  else part("search-link")?.click();
});
addEventListener("hashchange", revealTarget);
addEventListener("load", revealTarget);

for (const button of document.querySelectorAll("button")) {
  const url = button.dataset.copyFrom;
  if (url) copyOnClick(button, () => fetch(url).then((reply) => (reply.ok ? reply.text() : Promise.reject())));
}
switchScheme();
addCopyButtons(document);
if (part("release")) filterByType(part("release"));
