import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { VARIABLES } from "../../src/commands/shared/permissions.ts";
import { fileSystemRoots } from "../../src/system/seal.ts";

/** Reads the permissions that `deno compile` wrote into an executable. */
export function embeddedPermissions(path) {
  const bytes = readFileSync(path);
  const start = bytes.lastIndexOf('{"argv":[');
  const metadata = bytes.toString("latin1", start, start + 20_000);
  return JSON.parse(/"permissions":(\{[^}]*\})/.exec(metadata)[1]);
}

/** Asserts that they are those of the release for a system. */
export function assertSandboxed(permissions, os) {
  // An empty list stands for all.
  for (const key of ["deny_net", "deny_run", "deny_ffi", "deny_import", "ignore_env"]) {
    assert.deepEqual(permissions[key], [], key);
  }
  for (const key of ["allow_net", "allow_run", "allow_ffi", "allow_sys"]) {
    assert.equal(permissions[key], null, key);
  }
  assert.equal(permissions.prompt, false);
  assert.deepEqual(permissions.allow_env, VARIABLES);
  assert.deepEqual(permissions.allow_read, fileSystemRoots(os));
  assert.deepEqual(permissions.allow_write, fileSystemRoots(os));
}
