import { HARNESSES } from "../../../adapters/mod.ts";
import { MOVABLE_FILES } from "../../store/locations.ts";
import { MANAGED_POLICY } from "../../store/settings/policy_paths.ts";
import { SETTINGS } from "../../store/settings/settings.ts";
import { fileSystemRoots } from "../../system/seal.ts";

/** What one role may touch. */
export interface Role {
  name: string;
  read: string;
  write: string;
}

/** The roles that a harness starts. Each CLI command declares its own. */
export const HOOK_ROLES: Role[] = [
  {
    name: "command hook, gathering",
    read: "not yet narrowed: the files that its adapter lists",
    write: "state directory",
  },
  { name: "command hook, deciding", read: "state directory", write: "state directory" },
  { name: "resident", read: "state directory", write: "state directory" },
  { name: "compaction hook", read: "state directory", write: "state directory" },
  {
    name: "code search, gathering",
    read: "not yet narrowed: read rules and ignore files",
    write: "state directory",
  },
  { name: "code search hook", read: "the project, state directory", write: "state directory" },
];

/** The only environment variables that the executable can read. None holds a credential. */
export const VARIABLES: string[] = [
  ...new Set([
    "HOME",
    "USERPROFILE",
    "PATH",
    "NO_COLOR",
    "TERM",
    "GIT_CONFIG_GLOBAL",
    "GIT_CONFIG_SYSTEM",
    "DOWNSHIFT_STATE_DIR",
    "DOWNSHIFT_SANDBOX",
    MANAGED_POLICY,
    ...Object.values(MOVABLE_FILES),
    ...Object.values(SETTINGS).map(({ variable }) => variable),
    ...HARNESSES.flatMap(({ capabilities: { variables } }) => variables),
  ]),
];

/** The permission flags of the launcher and of every released executable. */
export function permissionFlags(os: string = Deno.build.os): string[] {
  const roots = fileSystemRoots(os).join(",");
  return [
    "--no-prompt",
    "--deny-net",
    "--deny-run",
    "--deny-ffi",
    "--deny-import",
    `--allow-read=${roots}`,
    `--allow-write=${roots}`,
    `--allow-env=${VARIABLES.join(",")}`,
    "--ignore-env",
  ];
}
