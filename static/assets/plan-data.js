// Fetches the planner's data: the index, and of the releases only those on the way.
import { Changelog } from "./changelog.js";
import { load } from "./dom.js";

/** @typedef {import("./changelog.js").Index} Index */

/** The site was built again after the index was fetched. */
export class Outdated extends Error {}

/** @type {Changelog | undefined} */
let changelog;

/** A call after a failure tries again. @param {URL} url @returns {Promise<[Index, Changelog]>} */
export async function loadIndex(url) {
  const index = await load(url);
  changelog ??= new Changelog(index);
  return [index, changelog];
}

/** @param {URL} url The index's. @param {Index} index @param {import("./plan.js").Route} route */
export async function loadDetails(url, { chunkSize, releases }, route) {
  const onTheWay = route.steps.flatMap((step) => step.releases);
  const entries = onTheWay.map(async (at) => {
    /** @type {import("./checklist.js").Details[]} */
    const chunk = await load(new URL(`${Math.floor(at / chunkSize)}.json`, url));
    if (chunk[at % chunkSize]?.id !== releases[at].id) throw new Outdated();
    return [at, chunk[at % chunkSize]];
  });
  return /** @type {Record<number, import("./checklist.js").Details>} */ (
    Object.fromEntries(await Promise.all(entries))
  );
}
