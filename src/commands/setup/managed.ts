import { dirname, posix, resolve, win32 } from "node:path";
import { describePolicy } from "../../core/route/policy.ts";
import type { Installer } from "../../harness/installer.ts";
import { parsePolicy } from "../../store/settings/policy_file.ts";
import { MANAGED_POLICY, POLICY_LIMIT } from "../../store/settings/policy_paths.ts";
import { isTaken, look, missingFolders, readExactly } from "../../system/disk.ts";
import { UnusableFile } from "../../system/files.ts";
import type { Grants } from "../../system/seal.ts";
import { plainLines, print } from "../../system/terminal/output.ts";
import type { Invocation } from "../shared/command.ts";
import { inputName, readInput } from "../shared/named_files.ts";
import { UsageError } from "../shared/usage_error.ts";
import { Transaction } from "./transaction.ts";

/** The flags of `setup --managed`. */
export const MANAGED_FLAGS = {
  managed: { type: "string" },
  "deployed-at": { type: "string" },
  policy: { type: "string" },
  "no-policy": { type: "boolean" },
} as const;

type Call = Pick<Invocation<typeof MANAGED_FLAGS>, "flags" | "args" | "cwd"> & {
  flags: { "dry-run"?: boolean };
};

/** Windows takes no longer variable. */
const LONGEST_POLICY = 32_000;

/** Tells whether a call is for an organisation. Throws for flags of both kinds. */
export function isManagedCall({ flags, args }: Call): boolean {
  const given = Object.keys(flags).filter((name) => !["yes", "dry-run"].includes(name));
  const stray = given.find((name) => name in MANAGED_FLAGS === (flags.managed === undefined));
  if (flags.managed === undefined) {
    if (stray) throw new UsageError(`--${stray} goes with --managed DIR.`);
    return false;
  }
  const at = flags["deployed-at"];
  if (stray) throw new UsageError(`Give --managed or --${stray}, not both.`);
  if (!flags.managed) throw new UsageError("--managed takes a folder.");
  if (flags.policy === "") throw new UsageError("--policy takes a file.");
  if (args.some((name) => name.toLowerCase() !== "claude-code")) {
    throw new UsageError("--managed is for Claude Code.");
  }
  if (flags.policy !== undefined && flags["no-policy"]) {
    throw new UsageError("Give --policy or --no-policy, not both.");
  }
  if (at !== undefined && !posix.isAbsolute(at) && !win32.isAbsolute(at)) {
    throw new UsageError(`--deployed-at takes an absolute path, not "${at}".`);
  }
  return true;
}

/** Lists what `setup --managed` may touch: its folder, and the policy. */
export function managedGrants({ flags, cwd }: Call): Grants {
  const folder = resolve(cwd, flags.managed!);
  const top = missingFolders(folder).at(-1) ?? folder;
  return {
    read: [top, ...flags.policy ? [flags.policy] : []],
    write: flags["dry-run"] ? [] : [top],
  };
}

/** A mistake in it would hold every spawn on every machine, so it is checked here. */
async function checkedPolicy(file: string): Promise<string> {
  const [path, text] = [inputName(file), await readInput(file, { limit: POLICY_LIMIT })];
  const json = JSON.stringify(parsePolicy({ path, text }));
  if (json.length <= LONGEST_POLICY) return json;
  throw new UnusableFile(path, `is over ${LONGEST_POLICY} characters, too long for a variable`);
}

/** Writes the folder that an organisation puts on every machine. */
export async function runManaged({ flags, cwd }: Call, installer: Installer): Promise<void> {
  const folder = resolve(cwd, flags.managed!);
  if (look(folder)?.isDirectory === false) throw new UnusableFile(folder, "is not a folder");
  const policy = flags.policy === undefined ? undefined : await checkedPolicy(flags.policy);
  const { files, policy: text, steps } = installer.rollOut!({
    folder,
    deployedAt: flags["deployed-at"],
    policy: flags["no-policy"] ? false : policy,
    read: readExactly,
    isTaken,
  });
  const summary = text ? describePolicy(parsePolicy({ path: MANAGED_POLICY, text })) : "none";
  const writes = Object.entries(files).map(([name, after]) => {
    const path = `${folder}/${name}`;
    const before = readExactly(path);
    return { path, before, after, mode: before === undefined ? 0o644 : undefined };
  }).filter(({ before, after }) => before !== after);
  if (flags["dry-run"]) {
    const lines = writes.map(({ path }) => `Would write ${path}`);
    return print(plainLines(lines.join("\n") || `${folder} is up to date.`));
  }

  const made = new Set(writes.flatMap(({ path }) => missingFolders(dirname(path))));
  new Transaction().run(writes);
  // Every user must be able to read them, whatever the administrator's umask.
  if (Deno.build.os !== "windows") made.forEach((path) => Deno.chmodSync(path, 0o755));
  print(plainLines([
    `Wrote the plugin and its settings to ${folder}.`,
    `${policy || !text ? "Policy" : "Policy, kept from the last run"}: ${summary}.`,
    "",
    "On each machine:",
    ...steps.map((step, index) => `  ${index + 1}. ${step.replaceAll("\n", "\n       ")}`),
  ].join("\n")));
}
