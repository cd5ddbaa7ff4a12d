// Keeps a previewed page current, and shows errors over it. It is never part of a built site.
//
// A browser allows six connections to a host, so one visible tab holds the event stream and tells the others.

/** @typedef {{ version: number, errors: string }} Status */

const script = /** @type {HTMLScriptElement} */ (document.querySelector("script[data-milepost]"));
/** @type {Status} */
const loaded = JSON.parse(script.dataset.milepost ?? "");
const tabs = new BroadcastChannel("milepost-preview");
const overlay = document.createElement("section");
const SCROLL_KEY = `milepost-scroll ${location.href}`;

/** @param {Status} status */
function show({ version, errors }) {
  if (version !== loaded.version) {
    sessionStorage.setItem(SCROLL_KEY, String(scrollY));
    location.reload();
  } else if (errors) {
    overlay.textContent = errors;
    document.body.append(overlay);
  } else {
    overlay.remove();
  }
}

/** Resolves when this tab is hidden. @returns {Promise<void>} */
function listen() {
  return new Promise((resolve) => {
    if (document.hidden) return resolve();
    const events = new EventSource(new URL("events", import.meta.url));
    events.onmessage = ({ data }) => {
      tabs.postMessage(data);
      show(JSON.parse(data));
    };
    const leave = () => resolve(events.close());
    document.addEventListener("visibilitychange", leave, { once: true });
  });
}

async function follow() {
  if (document.hidden) return;
  if (!navigator.locks) return listen();
  navigator.locks.request("milepost-preview", listen);
  // What happened before this tab was listening.
  const reply = await fetch(new URL("status", import.meta.url)).catch(() => null);
  if (reply?.ok) show(await reply.json());
}

overlay.id = "milepost-errors";
overlay.role = "alert";
overlay.tabIndex = 0;
overlay.style.cssText = `position: fixed; inset: auto 0 0; z-index: 1000; max-height: 60vh; overflow: auto; padding: 1.25rem;
  border-top: 4px solid #e5484d; background: #1b1416; color: #ffe9e9; font: 14px/1.5 ui-monospace, monospace; white-space: pre`;

const scrolled = sessionStorage.getItem(SCROLL_KEY);
sessionStorage.removeItem(SCROLL_KEY);
if (scrolled) scrollTo({ top: Number(scrolled), behavior: "instant" });

tabs.addEventListener("message", ({ data }) => show(JSON.parse(data)));
document.addEventListener("visibilitychange", follow);
show(loaded);
follow();
