// The order of versions, as in src/model/version.rs. A key is nested arrays that compare in turn.

/** @typedef {(number | string | Key)[]} Key */

const UNFINISHED = /^(dev|alpha|beta|pre|preview|prerelease|rc|next|canary|nightly|snapshot|milestone|wip)$/;
const LATER = /^(post|p|pl|patch|hotfix|sp|rev)$/;
/** @type {Record<string, string>} */
const SHORT = { a: "alpha", b: "beta", c: "rc" };

/** @param {Key} a @param {Key} b @returns {number} */
export function compare(a, b) {
  for (let at = 0; at < a.length && at < b.length; at++) {
    const [x, y] = [a[at], b[at]];
    const order = Array.isArray(x) && Array.isArray(y) ? compare(x, y) : Number(x > y) - Number(x < y);
    if (order) return order;
  }
  return a.length - b.length;
}

/** @param {string} text */
const words = (text) =>
  (text.match(/\d+|[a-z]+/g) ?? []).map((word, at) => (!at && word.length === 1 && SHORT[word]) || word);

/** @param {string} word @returns {Key} */
const piece = (word) => (word === "dev" ? [0] : /\d/.test(word) ? [2, Number(word)] : [3, word]);

/** Its first item is its scheme. @param {string} text @returns {Key | undefined} */
export function parse(text) {
  const found =
    /^v?(?:(\d+)!)?(?:((?:\d{4}|\d\d)-\d\d?-\d\d?|\d{4}-\d\d(?=\+|$))|(\d+(?:\.\d+)*))([\w.~-]*)(?:\+([\w.~-]*))?$/.exec(
      text.toLowerCase(),
    );
  if (!found) return;
  const [, epoch = 0, dated, numbered, tail, build = ""] = found;
  const numbers = (dated ?? numbered).split(/[.-]/).map(Number);
  if (dated && numbers[0] < 100) numbers[0] += 2000;
  while (numbers.at(-1) === 0) numbers.pop();
  const suffix = words(tail.replace(/^([._~-]*)m(?![a-z]|$)/, "$1milestone"));
  let phase;
  if (!tail || /^(final|release|ga|stable)$/.test(suffix.join())) phase = 1;
  else if (!suffix.length) return;
  else if (UNFINISHED.test(suffix[0])) phase = 0;
  else if (LATER.test(suffix[0]) || dated) phase = 2;
  else if (/^[-~]/.test(tail)) phase = 0;
  else if (/^_|^[a-z]$/.test(tail)) phase = 2;
  else return;
  return [
    dated ? 1 : 0,
    Number(epoch),
    numbers,
    phase,
    phase === 1 ? [] : [...suffix.map(piece), [1]],
    words(build).map(piece),
  ];
}

/** An id without its channel's name. @param {string} id @param {string} channel */
export function within(id, channel) {
  const fits = id.toLowerCase().startsWith(channel.toLowerCase()) && /[.@]/.test(id.charAt(channel.length));
  return fits ? id.slice(channel.length + 1) : undefined;
}

/** @param {string} id @param {string} channel */
export function versionOf(id, channel) {
  const own = within(id, channel) ?? id;
  return (
    parse(own) ?? parse(own.replace(/^(.*@|\D+|.*?[a-z][-_/ ]+)/i, "")) ?? parse(own.replace(/^.*?[-_/ ](?=v?\d)/i, ""))
  );
}
