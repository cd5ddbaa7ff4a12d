// The rules of an upgrade plan, as in src/upgrade/. A browser test holds the two together.
import { compare, parse, versionOf, within } from "./version.js";

/**
 * @typedef {import("./version.js").Key} Key
 * @typedef {{ name: string, start: number, end: number, parent: number | null }} Channel
 * @typedef {{ id: string, skip?: boolean, prerelease?: boolean, stop?: boolean, notes?: boolean, condition?: string,
 *   requires?: string, branch?: string, versions?: [string, string][] }} Release
 * @typedef {{ chunkSize: number, channels: Channel[], releases: Release[], components: [string, string][] }} Index
 * @typedef {{ channel: number, end: number, between?: Key }} Position One past the last release at or before it.
 * @typedef {[number] | [number, Key]} Point After so many releases of TO's line, perhaps at a version between.
 * @typedef {{ point: Point, id: string, reason: string, conditions: string[] }} Stop
 * @typedef {Stop & { releases: number[] }} Step
 * @typedef {{ from: string, to: string, channel: number, warnings: string[], steps: Step[], versions: string[] }} Route
 */

/** @param {string} id */
const idKey = (id) => id.trim().toLowerCase().replace(/(^|[.@])v(\d)/, "$1$2");
/** @param {Release} release */
const isUsable = (release) => !release.skip && !release.prerelease;
/** @param {Channel} channel @param {number} end */
const indices = ({ start }, end) => Array.from({ length: end - start }, (_, at) => start + at);

export class Changelog {
  /** @param {Index} index */
  constructor({ channels, releases }) {
    this.channels = channels;
    this.releases = releases;
    this.channelOf = channels.flatMap((channel, at) => indices(channel, channel.end).map(() => at));
    this.byId = new Map(releases.map((release, at) => [idKey(release.id), this.position(at)]));
  }

  /** @param {number} at @returns {Position} */
  position(at) {
    return { channel: this.channelOf[at], end: at + 1 };
  }

  /** @param {string} id */
  find(id) {
    return this.byId.get(idKey(id));
  }

  /** The channel that a name starts with, and the rest. @param {string} name @returns {[number, string] | undefined} */
  split(name) {
    /** @type {[number, string][]} */
    const fitting = this.channels.flatMap((channel, at) => [within(name, channel.name)].flatMap((rest) => (rest ? [[at, rest]] : [])));
    return fitting.sort((a, b) => a[1].length - b[1].length)[0];
  }

  /** @param {string} name @param {number} near @returns {Position | undefined} */
  locate(name, near) {
    const [exact, prefix] = [this.find(name), this.channels[near].name];
    const found = exact?.channel === near ? exact : (this.find(`${prefix}.${name}`) ?? this.find(`${prefix}@${name}`) ?? exact);
    const [channel, rest] = this.split(name) ?? [near, name];
    const between = parse(rest);
    if (found || !between) return found;
    const own = this.channels[channel];
    let place;
    for (const at of indices(own, own.end)) {
      const version = versionOf(this.releases[at].id, own.name);
      if (version?.[0] !== between[0]) continue;
      const order = compare(version, between);
      if (order > 0) return place ?? { channel, end: own.start, between };
      place = order ? { channel, end: at + 1, between } : this.position(at);
    }
    return place;
  }

  /** Where the line to a position leaves each channel, the oldest first. @param {Position} position @returns {Position[]} */
  line(position) {
    const { parent } = this.channels[position.channel];
    return [...(parent === null ? [] : this.line(this.position(parent))), position];
  }

  /** @param {Position[]} line */
  along(line) {
    return line.flatMap(({ channel, end }) => indices(this.channels[channel], end));
  }

  /** Throws an error that says why, if there is no plan. @param {string} fromName @param {string} toName @returns {Route} */
  route(fromName, toName) {
    const bare = this.channels.findIndex((channel) => channel.name === "releases");
    const near = this.find(fromName)?.channel ?? this.split(fromName)?.[0] ?? (bare < 0 ? (this.find(toName)?.channel ?? 0) : bare);
    const start = this.locate(fromName, near);
    if (!start) throw new Error(`${fromName} is neither a release nor a version that can be placed among them.`);
    const own = this.channels[start.channel];
    const latest = indices(own, own.end).findLast((at) => isUsable(this.releases[at]));
    const end = toName ? (this.find(toName) ?? this.locate(toName, start.channel)) : latest === undefined ? undefined : this.position(latest);
    if (!end || end.between) throw new Error(toName ? `${toName} is not a release in this changelog.` : `${own.name} has no usable release.`);

    const target = this.releases[end.end - 1];
    const [from, to] = [start.between ? fromName : this.releases[start.end - 1].id, target.id];
    const [ours, theirs] = [this.line(start), this.line(end)];
    const common = ours.filter((stretch, depth) => stretch.channel === theirs[depth]?.channel);
    if (!common.length) throw new Error(`${from} and ${to} are in unrelated channels.`);
    const line = this.along(theirs);
    const warnings = start.between ? [`${from} is not in this changelog, so it is placed by its version.`] : [];
    let shared = this.along(common).length;
    if (common[common.length - 1].end > theirs[common.length - 1].end || (shared === line.length && from !== to)) {
      if (toName) throw new Error(`Going from ${from} to ${to} is a downgrade.`);
      warnings.push(`${from} is newer than ${to}, the newest usable release.`);
      shared = line.length;
    }
    if (shared < line.length && !isUsable(target)) warnings.push(`${to} is ${target.skip ? "marked as a release to skip" : "a prerelease"}.`);

    /** @param {Position | undefined} position @returns {Point | undefined} */
    const pointOf = (position) => {
      const depth = theirs.findIndex((stretch) => position && stretch.channel === position.channel && position.end <= stretch.end);
      if (!position || depth < 0) return;
      const count = [...theirs.slice(0, depth), position].reduce((sum, it) => sum + it.end - this.channels[it.channel].start, 0);
      return position.between ? [count, position.between] : [count];
    };
    const stops = this.stops(line, shared, pointOf(start) ?? [shared], pointOf);
    const steps = stops.map((stop, at) => ({ ...stop, releases: line.slice(stops[at - 1]?.point[0] ?? shared, stop.point[0]) }));
    const versions = steps.length ? this.versionChanges(this.along(ours), line) : [];
    return { from, to, channel: start.channel, warnings, steps, versions };
  }

  /** @param {number[]} line @param {number} shared @param {Point} certain @param {(position?: Position) => Point | undefined} pointOf */
  stops(line, shared, certain, pointOf) {
    /** @type {Stop[]} */
    const stops = [];
    /** @type {[Release, string | undefined][]} Stops that still need a usable release, each with its condition. */
    let waiting = [];
    /** @type {Point | undefined} */
    let newestUsable;
    for (let at = shared; at < line.length; at++) {
      const [release, channel] = [this.releases[line[at]], this.channelOf[line[at]]];
      const minimum = release.requires ? pointOf(this.locate(release.requires, channel)) : undefined;
      if (minimum && compare(minimum, certain) > 0) {
        const reason = `${release.id} requires ${release.requires} or newer`;
        const last = stops.at(-1);
        if (last && compare(last.point, minimum) >= 0) Object.assign(last, { reason, conditions: [] });
        else if (newestUsable && compare(newestUsable, minimum) >= 0) stops.push({ point: newestUsable, id: this.releases[line[newestUsable[0] - 1]].id, reason, conditions: [] });
        else if (minimum[1]) stops.push({ point: minimum, id: String(release.requires), reason: `${reason}, and this changelog has no notes for it`, conditions: [] });
        else throw new Error(`There is no plan: ${reason}, but no usable release before it is that new.`);
        certain = stops[stops.length - 1].point;
      }
      /** @type {Point} */
      const point = [at + 1];
      const leavesByItsBranch = release.branch && this.channelOf[line[at + 1]] !== channel;
      if (release.stop) waiting.push([release, leavesByItsBranch ? undefined : release.condition]);
      if (at + 1 === line.length) {
        stops.push({ point, id: release.id, reason: "target", conditions: [] });
      } else if (isUsable(release) && waiting.length) {
        const firm = waiting.findLast(([, condition]) => !condition);
        const conditions = firm ? [] : waiting.map(([, condition]) => String(condition));
        stops.push({ point, id: release.id, reason: reasonFor((firm ?? waiting[waiting.length - 1])[0]), conditions });
        if (firm) certain = point;
        waiting = [];
      }
      if (isUsable(release)) newestUsable = point;
    }
    return stops;
  }

  /** @param {number[]} ours @param {number[]} theirs */
  versionChanges(ours, theirs) {
    const [before, after] = [ours, theirs].map((line) => new Map(line.flatMap((at) => this.releases[at].versions ?? [])));
    const names = [...new Set([...after.keys(), ...before.keys()])].filter((name) => before.get(name) !== after.get(name));
    return names.map((name) => `${name}: ${before.get(name) ?? "not stated"} → ${after.get(name) ?? "not stated"}`);
  }
}

/** @param {Release} release */
function reasonFor({ id, skip, prerelease, notes, branch }) {
  if (skip || prerelease) return `${id} is a stop, but ${skip ? "must be skipped" : "is a prerelease"}`;
  return notes ? `${id} has upgrade notes` : branch ? `${branch} is forked from ${id}` : `${id} is a stop`;
}
