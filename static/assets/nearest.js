// What a mistyped name may have meant, as `nearest` in src/text/mod.rs has it.

/** Jaro and Winkler's likeness, from 0 to 1. @param {string} typed @param {string} name */
function likeness(typed, name) {
  const [ours, theirs] = [[...typed], [...name]];
  const reach = Math.max(Math.floor(Math.max(ours.length, theirs.length) / 2) - 1, 0);
  const taken = new Set();
  const common = ours.filter((letter, at) => {
    const partner = theirs.findIndex(
      (it, place) => it === letter && Math.abs(place - at) <= reach && !taken.has(place),
    );
    return partner >= 0 && taken.add(partner);
  });
  const count = common.length;
  if (!count) return 0;
  const misplaced = theirs.filter((_, at) => taken.has(at)).filter((letter, at) => letter !== common[at]).length;
  const score = (count / ours.length + count / theirs.length + (count - Math.floor(misplaced / 2)) / count) / 3;
  const sharedStart = [1, 2, 3, 4].filter(
    (length) => name.startsWith(typed.slice(0, length)) && ours[length - 1],
  ).length;
  return score > 0.7 ? score + 0.1 * sharedStart * (1 - score) : score;
}

/** Up to three, the closest first. @param {string} typed @param {string[]} names */
export function nearest(typed, names) {
  const lower = typed.toLowerCase().slice(0, 100);
  const mayBeAPart = /^\p{Alphabetic}../u.test(lower);
  const scored = names.map((name) => ({
    name,
    score: likeness(lower, name.toLowerCase()) + (mayBeAPart && name.toLowerCase().includes(lower) ? 1 : 0),
  }));
  const near = scored.filter(({ score }) => score > 0.8).sort((a, b) => b.score - a.score);
  return near.slice(0, 3).map(({ name }) => name);
}

/** @param {import("./outcome.js").Failure} failure @param {import("./changelog.js").Index} index */
export function suggestions(failure, { releases, components }) {
  if (failure.kind === "unknownComponent") return nearest(failure.name, components.map(([, name]) => name).sort());
  if (failure.kind !== "unknownFrom" && failure.kind !== "unknownTo") return [];
  const ids = releases.filter((it) => it.upcoming === undefined).map((it) => it.id);
  const withChannel = ids.find((id) => id.endsWith(`.${failure.name}`) || id.endsWith(`@${failure.name}`));
  return withChannel ? [withChannel] : nearest(failure.name, ids);
}
