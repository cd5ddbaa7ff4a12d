// Finds entries in the index that src/render/search.rs writes, and fetches only the shards that can hold them.
import { load } from "./dom.js";

/**
 * @typedef {{ shards: number, buckets: number, types: Record<string, string>, components: string[] }} Index
 * @typedef {[place: string, type: string, text: string, more: string, components: string[]]} Entry
 * @typedef {[id: string, url: string, channel: string, date: string | null, entries: Entry[]]} Group
 * @typedef {{ q: string, type: string, channel: string, component: string }} Query
 */

const LONGEST_TERM = 10;
const SINGLE = "\\u0e00-\\u0eff\\u2e80-\\u{10ffff}";
const LETTER = `(?![${SINGLE}])\\p{Alphabetic}`;
const WORD = new RegExp(`\\d+|(?:${LETTER})+|\\p{Alphabetic}`, "gu");

/** Words and quoted phrases. A `v` before a version is optional. @param {string} q */
export const termsOf = (q) =>
  (q.toLowerCase().match(/["“][^"“”]*|[^\s"“”]+["”]?/g) ?? [])
    .map((term) =>
      term
        .replace(/["“”]/g, "")
        .trim()
        .replace(/\s+/g, " ")
        .replace(/^v(?=\d+\.)/, ""),
    )
    .filter(Boolean);

/** Matches a term where a word starts. @param {string} term */
export function patternOf(term) {
  const before = /^\d/.test(term) ? "(?<!\\d)" : new RegExp(`^${LETTER}`, "u").test(term) ? `(?<!${LETTER})` : "";
  return before + term.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
}

/** The matches, newest first. @param {URL} indexUrl @param {Query} query */
export async function* matches(indexUrl, { q, type, channel, component }) {
  /** @type {Index} */
  const index = await load(indexUrl);
  const terms = termsOf(q);
  /** @type {[word: string, isWhole: boolean][]} Only the last word of a term may be unfinished. */
  const wanted = terms.flatMap((term) =>
    (term.match(WORD) ?? []).map((word, at, all) => /** @type {[string, boolean]} */ ([word, at + 1 < all.length])),
  );
  const lookups = [
    ...wanted
      .filter(([word, isWhole]) => isWhole || word.length > 1 || word >= "\u2e80")
      .map(([word, isWhole]) => ({ key: [...word].slice(0, LONGEST_TERM).join(""), isWhole })),
    ...[`=${type}`, `@${channel}`, `+${component}`]
      .filter((key) => key.length > 1)
      .map((key) => ({ key: key.toLowerCase(), isWhole: true })),
  ];
  const holders = await Promise.all(
    lookups.map(async ({ key, isWhole }) => {
      const bucket =
        [...key].slice(0, 2).reduce((sum, letter) => sum * 31 + (letter.codePointAt(0) ?? 0), 0) % index.buckets;
      /** @type {Record<string, number[]>} */
      const list = await load(new URL(`terms-${bucket}.json`, indexUrl));
      return new Set(
        Object.keys(list).flatMap((term) => ((isWhole ? term === key : term.startsWith(key)) ? list[term] : [])),
      );
    }),
  );

  const patterns = terms.map((term) => new RegExp(patternOf(term), "iu"));
  for (let shard = 0; shard < index.shards; shard++) {
    if (!holders.every((shards) => shards.has(shard))) continue;
    /** @type {Group[]} */
    const groups = await load(new URL(`${shard}.json`, indexUrl));
    for (const [id, url, ownChannel, date, entries] of groups) {
      for (const [place, ownType, text, more, components] of !channel || channel === ownChannel ? entries : []) {
        const words = `${id} ${components.join(" ")} ${text} ${more}`;
        const passes =
          (!type || type === ownType) &&
          (!component || components.some((name) => name.toLowerCase() === component.toLowerCase()));
        if (passes && patterns.every((pattern) => pattern.test(words)))
          yield { id, url: url + place, date, type: ownType, text, more, components };
      }
    }
  }
}
