// The planner orders versions as src/model/version.rs does.

import assert from "node:assert/strict";
import { test } from "node:test";

import { compare, versionOf } from "../../static/assets/version.js";

/** @param {string} id */
function key(id, isFinal = false) {
  const found = versionOf(id, "s3", isFinal);
  assert.ok(found, id);
  return found;
}

test("versions ascend", () => {
  const lines = [
    "3.1.0.BUILD-SNAPSHOT 3.1.0.M1 3.1.0.CR1 3.1.0.CR2 3.1.0.RELEASE 3.1.0.SR1 3.1.1.Final",
    "9.4.9.RC0 9.4.9.v20180320 9.4.51.v20230217 9.4.51.v20230301 10.0.0-0 10.0.0",
    "s3-v0.9.0 s3@1.0.0-glaze.1 s3.1.0.0 1.0.0-eks.1 s3/v1.1.0",
  ];
  for (const ids of lines.map((line) => line.split(" "))) {
    ids.slice(1).forEach((id, at) => assert.ok(compare(key(ids[at]), key(id)) < 0, id));
  }
});

test("a number after a hyphen is a revision in a final release", () => {
  assert.ok(compare(key("1.0.0-1"), key("1.0.0")) < 0);
  assert.ok(compare(key("1.0.0-1", true), key("1.0.0")) > 0);
});
