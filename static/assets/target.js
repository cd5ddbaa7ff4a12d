// Which release a TO names, and where one may go from there, as in src/upgrade/target.rs.
import { idKey, isUsable } from "./changelog.js";
import { NoPlan } from "./outcome.js";

/** @typedef {import("./changelog.js").Changelog} Changelog */

/** @param {Changelog} log @param {string} name */
function fixedRelease(log, name) {
  const found = log.find(name);
  return found && !log.releases[found.end - 1].rolling ? found.end - 1 : undefined;
}

/** Whether it asks for no release in particular. @param {Changelog} log @param {string} name */
export const isDefault = (log, name) => !name || (idKey(name) === "latest" && fixedRelease(log, name) === undefined);

/** @param {Changelog} log @param {string} name @param {number} near FROM's channel. @returns {number} */
export function findTarget(log, name, near) {
  /** @param {number | undefined} found @param {import("./outcome.js").Failure} failure */
  const orFail = (found, failure) => {
    if (found === undefined) throw new NoPlan(failure);
    return found;
  };
  /** @param {number} channel */
  const latest = (channel) =>
    orFail(log.latest(channel), { kind: "noUsableRelease", name: log.channels[channel].name });
  if (isDefault(log, name)) return latest(near);
  const [fixed, called] = [fixedRelease(log, name), log.channelCalled(name)];
  if (fixed !== undefined) return fixed;
  if (called !== undefined) return latest(called);

  const [channel, typed] = log.split(name) ?? [near, name];
  const [rest, upcoming] = [idKey(typed), log.upcomingIn(channel)];
  if (rest === "unreleased") {
    return orFail(upcoming.at(-1), { kind: "nothingUpcoming", name: log.channels[channel].name });
  }
  const place = log.locate(name, near);
  const byId = upcoming.find((at) => idKey(log.releases[at].id) === idKey(name));
  const found = byId ?? (place && !place.between ? place.end - 1 : undefined);
  if (!rest.endsWith(".x")) return orFail(found, { kind: "unknownTo", name });
  return orFail(found ?? newestInSeries(log, channel, rest.slice(0, -2)), { kind: "emptySeries", name });
}

/** @param {Changelog} log @param {number} channel @param {string} series */
function newestInSeries(log, channel, series) {
  const wanted = series.split(/[.-]/).map((it) => (/^\d+$/.test(it) ? Number(it) : NaN));
  return log.releasesOf(channel).findLast((at) => {
    const numbers = /** @type {number[] | undefined} */ (log.version(at)?.[2]);
    return isUsable(log.releases[at]) && numbers && wanted.every((it, place) => it === (numbers[place] ?? 0));
  });
}

/** At the tip of a channel, the newest release of a later one. @param {Changelog} log @param {number} to */
export function onward(log, to) {
  if (log.latest(log.channelOf[to]) !== to) return;
  /** @param {(parent: number) => boolean} fits */
  const nextFork = (fits) => {
    const forks = log.channels.flatMap(({ parent }, channel) => {
      const tip = parent !== null && fits(parent) ? log.latest(channel) : undefined;
      return tip === undefined ? [] : [{ parent: Number(parent), tip }];
    });
    return forks.sort((a, b) => a.parent - b.parent).at(0)?.tip;
  };
  const [child, base] = [nextFork((parent) => parent === to), log.channels[log.channelOf[to]].parent];
  if (child !== undefined || base === null) return child;
  const trunk = log.channelOf[base];
  const tip = log.latest(trunk) ?? base;
  return nextFork((parent) => parent > base && log.channelOf[parent] === trunk) ?? (tip > base ? tip : undefined);
}
