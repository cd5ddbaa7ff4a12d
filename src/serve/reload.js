// Keeps a previewed page current. It is never part of a built site.
//
// A browser allows six connections to a host, so one visible tab holds the event stream and tells the others.
import { reloadInPlace } from "./keep-place.js";
import { showProblems, showStopped } from "./overlay.js";

/** @typedef {{ version: number, errors: string, warnings: string, warning_count: number }} Status */

/** In milliseconds. */
const RETRY = 1000;

const script = /** @type {HTMLScriptElement} */ (document.querySelector("script[data-milepost]"));
/** @type {Status} */
const loaded = JSON.parse(script.dataset.milepost ?? "");
const tabs = new BroadcastChannel("milepost-preview");
/** A tab hears of a version from several sides, and a second reload would cancel the first. */
let awaited = loaded.version;

/** @param {Status | null} status Null if the server does not answer. */
function show(status) {
  if (!status) showStopped();
  else if (status.version === loaded.version) showProblems(status);
  else if (status.version !== awaited) {
    awaited = status.version;
    reloadInPlace();
  }
}

/** @param {Status | null} status */
function showEverywhere(status) {
  tabs.postMessage(status);
  show(status);
}

/** @returns {Promise<Status | null>} */
function askStatus() {
  const reply = fetch(new URL("status", import.meta.url));
  return reply.then((it) => it.json()).catch(() => null);
}

/** Resolves when this tab is hidden. @returns {Promise<void>} */
function listen() {
  return new Promise((resolve) => {
    if (document.hidden) return resolve();
    const events = new EventSource(new URL("events", import.meta.url));
    const leave = () => resolve(events.close());
    events.onmessage = ({ data }) => showEverywhere(JSON.parse(data));
    events.onerror = async () => {
      // A browser gives the stream up for good when a proxy answers in the server's place.
      if (events.readyState === EventSource.CLOSED) setTimeout(() => (leave(), follow()), RETRY);
      showEverywhere(await askStatus());
    };
    document.addEventListener("visibilitychange", leave, { once: true });
  });
}

async function follow() {
  if (document.hidden) return;
  if (!navigator.locks) return listen();
  navigator.locks.request("milepost-preview", listen);
  // What happened before this tab was listening.
  show(await askStatus());
}

tabs.addEventListener("message", ({ data }) => show(data));
document.addEventListener("visibilitychange", follow);
show(loaded);
follow();
