// Tells past from future. The build cannot, since its output must not depend on the clock.
import { counted, h, part } from "./dom.js";

const DAY = 86_400_000;
const now = new Date();
const today = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate());
const past = part("deadlines");
const coming = h("ol", { className: "timeline" });

for (const entry of [...past.children]) {
  const days = (Date.parse(entry.querySelector("time")?.dateTime ?? "") - today) / DAY;
  if (days < 0) continue;
  entry.classList.add("stop");
  entry.firstElementChild?.append(days ? `In ${counted(days, "day")}` : "Today");
  coming.prepend(entry);
}
past.before(h("h2", {}, "Coming up"), coming.children.length ? coming : h("p", { className: "lead" }, "Nothing is due."));
if (past.children.length) past.before(h("h2", {}, "Past"));
