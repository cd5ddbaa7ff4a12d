// What the preview says over a page: its errors, its warnings, or that the server has stopped.

const STYLE = `
.milepost-overlay { position: fixed; inset: auto 0 0; z-index: 1000; box-sizing: border-box; max-height: 60vh; margin: 0;
  padding: 1.25rem; overflow: auto; border: 0; border-top: 4px solid #e5484d; background: #1b1416; color: #fff3f0;
  font: 14px/1.5 ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere; }
#milepost-stopped { padding-block: .6rem; border-color: #9ba1a6; }
#milepost-warnings { padding-block: .5rem; border-color: #f5b82e; }
#milepost-warnings summary { overflow: hidden; color: inherit; font: inherit; white-space: nowrap; text-overflow: ellipsis; cursor: pointer; }
#milepost-warnings div { padding-block: .75rem; }
html:has(.milepost-overlay) { padding-bottom: 2.5rem; scroll-padding-bottom: 3rem; }
@media print { .milepost-overlay { display: none; } }`;

const sheet = new CSSStyleSheet();
sheet.replaceSync(STYLE);
document.adoptedStyleSheets.push(sheet);

/** @param {string} tag @param {string} name @param {Partial<HTMLElement>} properties */
const panel = (tag, name, properties) =>
  Object.assign(document.createElement(tag), { id: `milepost-${name}`, className: "milepost-overlay" }, properties);

const errors = panel("section", "errors", { role: "alert", tabIndex: 0 });
const stopped = panel("section", "stopped", {
  role: "alert",
  textContent: "The preview has stopped, so saves do not show. Run milepost serve again, and this page will follow.",
});
// Warnings may stay for good, so they take one line until they are opened.
const warnings = panel("details", "warnings", {});
const headline = warnings.appendChild(document.createElement("summary"));
const list = warnings.appendChild(document.createElement("div"));

/** @param {HTMLElement | null} shown */
function showOnly(shown) {
  for (const other of [errors, stopped, warnings]) if (other !== shown) other.remove();
  if (shown && !shown.isConnected) document.body.append(shown);
}

/** A text that is written again loses its selection, and is read out again. @param {HTMLElement} element @param {string} text */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {import("./reload.js").Status} status */
export function showProblems(status) {
  const [first] = status.warnings.split("\n", 1);
  const others = status.warning_count - 1;
  write(errors, status.errors);
  write(headline, others > 0 ? first.replace("warning:", `${status.warning_count} warnings:`) : first);
  write(list, status.warnings);
  showOnly(status.errors ? errors : status.warnings ? warnings : null);
}

export function showStopped() {
  showOnly(stopped);
}
