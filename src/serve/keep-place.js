// Carries the scroll position and the folds over a reload.
//
// The page may be drawn late by a script, or be short because its file is half written. So the
// place stays wanted, through further reloads too, until the reader moves.

/** @typedef {{ top: number, folds: Record<string, boolean>, restoration: ScrollRestoration }} Place */

const KEY = `milepost-preview-place ${location.pathname}`;
const READER_ACTS = ["wheel", "touchstart", "pointerdown", "keydown", "hashchange", "popstate", "beforeunload"];

/** @type {WeakSet<HTMLDetailsElement>} */
const restored = new WeakSet();
const drawing = new MutationObserver(restore);
let wanted = takeSaved();
let isReloading = false;

/** @returns {Place | null} */
function takeSaved() {
  try {
    const saved = sessionStorage.getItem(KEY);
    sessionStorage.removeItem(KEY);
    return JSON.parse(saved ?? "null");
  } catch {
    return null;
  }
}

/** A fold is known by its words, or by its position if the save changed those. */
function namedFolds() {
  const folds = [...document.querySelectorAll("details")];
  /** @type {Map<string, number>} */
  const counts = new Map();
  return folds.map((fold, at) => {
    const words = `${fold.closest("[id]")?.id} ${fold.querySelector("summary")?.textContent}`;
    counts.set(words, (counts.get(words) ?? 0) + 1);
    return { fold, name: `${words} ${counts.get(words)}`, position: `${at} of ${folds.length}` };
  });
}

function restore() {
  if (!wanted) return;
  for (const { fold, name, position } of namedFolds()) {
    if (!restored.has(fold)) fold.open = wanted.folds[name] ?? wanted.folds[position] ?? fold.open;
    restored.add(fold);
  }
  scrollTo({ top: wanted.top, behavior: "instant" });
}

function release() {
  if (!wanted || isReloading) return;
  history.scrollRestoration = wanted.restoration;
  wanted = null;
  drawing.disconnect();
}

/** @returns {Place} */
function currentPlace() {
  const folds = { ...wanted?.folds };
  for (const { fold, name, position } of namedFolds()) folds[name] = folds[position] = fold.open;
  const end = document.documentElement.scrollHeight - innerHeight;
  const isCutShort = wanted && wanted.top > scrollY && scrollY >= end - 1;
  const restoration = wanted?.restoration ?? history.scrollRestoration;
  return { top: wanted && isCutShort ? wanted.top : scrollY, folds, restoration };
}

export function reloadInPlace() {
  isReloading = true;
  // Another save, before the page has gone, must find the page's own setting.
  wanted = currentPlace();
  try {
    sessionStorage.setItem(KEY, JSON.stringify(wanted));
    // Otherwise the browser has the last word, and goes to where a short page had left it.
    history.scrollRestoration = "manual";
  } catch {
    // Without storage, the browser keeps what it can.
  }
  location.reload();
}

if (wanted) {
  drawing.observe(document.body, { childList: true, subtree: true });
  addEventListener("load", restore);
  for (const act of READER_ACTS) addEventListener(act, release, { capture: true, passive: true });
  restore();
}
