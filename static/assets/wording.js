// The words for a plan's reasons, warnings and failures, as in src/render/wording.rs.

/** @param {import("./plan.js").Reason} reason */
export function reasonText(reason) {
  switch (reason.kind) {
    case "target":
      return "target";
    case "stop":
      return `${reason.release} is a stop`;
    case "stopIsSkipped":
      return `${reason.release} is a stop, but must be skipped`;
    case "stopIsPrerelease":
      return `${reason.release} is a stop, but is a prerelease`;
    case "upgradeNotes":
      return `${reason.release} has upgrade notes`;
    case "fork":
      return `${reason.branch} is forked from ${reason.release}`;
    case "required":
      return requirementText(reason);
    case "requiredButAbsent":
      return `${requirementText(reason)}, and this changelog has no notes for it`;
  }
}

/** @param {import("./plan.js").Requirement} requirement */
const requirementText = ({ release, minimum }) => `${release} requires ${minimum} or newer`;

/** Who must stop at a step; empty if everyone must. @param {import("./plan.js").Stop} stop */
export const conditionText = ({ conditions }) => conditions.join(" or ");

/** @param {import("./plan.js").Warning} warning */
export function warningText({ kind, from, to }) {
  switch (kind) {
    case "fromIsAbsent":
      return `${from} is not in this changelog, so it is placed by its version.`;
    case "fromIsNewer":
      return `${from} is newer than ${to}, the newest usable release.`;
    case "targetIsSkipped":
      return `${to} is marked as a release to skip.`;
    case "targetIsPrerelease":
      return `${to} is a prerelease.`;
  }
}

/** @param {import("./plan.js").Failure} failure */
export function failureText(failure) {
  switch (failure.kind) {
    case "unknownFrom":
      return `${failure.name} is neither a release nor a version that can be placed among them.`;
    case "unknownTo":
      return `${failure.name} is not a release in this changelog.`;
    case "unknownComponent":
      return `No change names the component ${failure.name}.`;
    case "noUsableRelease":
      return `The channel ${failure.name} has no usable release.`;
    case "rollingTag":
      return `The tag ${failure.name} moves from build to build.`;
    case "unrelatedChannels":
      return `${failure.from} and ${failure.to} are in unrelated channels.`;
    case "downgrade":
      return `Going from ${failure.from} to ${failure.to} is a downgrade.`;
    case "unreachableMinimum":
      return `There is no plan: ${requirementText(failure)}, but no usable release before it is that new.`;
  }
}

/** @param {import("./plan.js").VersionChange} change */
export const versionText = ({ name, from, to }) => `${name}: ${from ?? "not stated"} → ${to ?? "not stated"}`;
