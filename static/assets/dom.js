// What the scripts share.

/**
 * Strings become text, never HTML.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} properties
 * @param {...(Node | string)} children
 */
export function h(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** An element that the page's template has. @param {string} name */
export const part = (name) => /** @type {HTMLElement} */ (document.getElementById(`mp-${name}`));

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {Map<string, Promise<any>>} */
const fetched = new Map();

/** Each file is fetched once. @param {string | URL} url @returns {Promise<any>} */
export function load(url) {
  const key = String(url);
  const file = fetched.get(key) ?? fetch(url).then((reply) => (reply.ok ? reply.json() : Promise.reject(new Error(`${key} did not load`))));
  fetched.set(key, file);
  file.catch(() => fetched.delete(key));
  return file;
}

/** Storage may be full or forbidden. @param {string} key @param {string} [value] */
export function stored(key, value) {
  try {
    if (value !== undefined) localStorage.setItem(`milepost-${key}`, value);
    return localStorage.getItem(`milepost-${key}`);
  } catch {
    return null;
  }
}

/** @param {HTMLElement} button @param {() => string | Promise<string>} text */
export function copyOnClick(button, text) {
  const label = button.textContent;
  button.ariaLive = "polite";
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(await text());
      button.textContent = "Copied";
    } catch {
      button.textContent = "Could not copy";
    }
    setTimeout(() => (button.textContent = label), 1500);
  });
  return button;
}

/** @param {ParentNode} root */
export function addCopyButtons(root) {
  for (const code of root.querySelectorAll("pre")) {
    const frame = h("div", { className: "code" });
    code.replaceWith(frame);
    frame.append(code, copyOnClick(h("button", { type: "button" }, "Copy"), () => code.textContent.trimEnd()));
  }
}

/** Offers the names that hold what is typed. A list of thousands would be slow. @param {HTMLInputElement} input @param {string[]} names */
export function suggest(input, names) {
  const fill = () => {
    const typed = input.value.toLowerCase();
    const fitting = names.filter((name) => name.toLowerCase().includes(typed)).slice(0, 300);
    input.list?.replaceChildren(...fitting.map((value) => h("option", { value })));
  };
  input.addEventListener("input", fill);
  fill();
}
