// The ticks of a plan. Each is stored under its item's identity, apart from all the others. So it
// stays with its item when the notes or the question change, and no tab overwrites another's.
import { h, stored } from "./dom.js";

/**
 * @typedef {object} Identity
 * @property {string[]} names One for each release that tells the item.
 * @property {string} [former] Its name where ticks were one list for each starting release.
 */

/** @param {string} name */
const keyOf = (name) => `tick ${location.pathname} ${name}`;

export class Ticks {
  /** @type {Map<HTMLInputElement, string[]>} */
  #boxes = new Map();
  /** @type {HTMLInputElement[]} */
  #cleared = [];
  #isKept = true;
  #formerKey;
  #former;
  #bar = h("progress", { ariaLabel: "Progress" });
  #count = h("span");
  #clear = h("button", { onclick: () => this.#clearOrUndo() });

  /** The progress, and the way to start over. */
  view = h("div", { className: "progress" }, this.#bar, this.#count, this.#clear);

  /** @param {string} from */
  constructor(from) {
    this.#formerKey = `ticks ${location.pathname} ${from}`;
    this.#former = new Set(stored(this.#formerKey)?.split("\n"));
    onstorage = () => this.#read();
    // A page that comes back from the browser's cache has heard nothing meanwhile.
    onpageshow = () => this.#read();
  }

  /** @param {Identity} identity @param {string} [label] */
  box({ names, former = names[0] }, label) {
    const box = h("input", { type: "checkbox", checked: names.some((name) => stored(keyOf(name))) });
    if (label) box.ariaLabel = label;
    this.#boxes.set(box, names);
    if (this.#former.delete(former)) {
      this.#set(box, true);
      stored(this.#formerKey, [...this.#former].join("\n"));
    }
    box.onchange = () => {
      this.#set(box, box.checked);
      this.#cleared = [];
      this.showProgress();
    };
    return box;
  }

  showProgress() {
    const [done, total] = [this.#ticked().length, this.#boxes.size];
    Object.assign(this.#bar, { max: total, value: done });
    this.#count.textContent = `${done} of ${total} done${this.#isKept ? "" : ". This browser does not keep ticks."}`;
    this.#clear.textContent = this.#cleared.length ? "Undo clearing" : "Clear ticks";
  }

  #ticked() {
    return [...this.#boxes.keys()].filter((box) => box.checked);
  }

  /** @param {HTMLInputElement} box @param {boolean} isDone */
  #set(box, isDone) {
    box.checked = isDone;
    for (const name of this.#boxes.get(box) ?? []) {
      const kept = stored(keyOf(name), isDone ? "done" : "");
      if (isDone) this.#isKept = Boolean(kept);
    }
  }

  #read() {
    if (!this.#isKept) return;
    for (const [box, names] of this.#boxes) box.checked = names.some((name) => stored(keyOf(name)));
    this.showProgress();
  }

  #clearOrUndo() {
    const undone = this.#cleared;
    this.#cleared = undone.length ? [] : this.#ticked();
    for (const box of undone) this.#set(box, true);
    for (const box of this.#cleared) this.#set(box, false);
    this.showProgress();
  }
}
