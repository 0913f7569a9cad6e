import { CAPABILITIES } from "../../adapters/capabilities.ts";
import { WIRES } from "../../adapters/wires.ts";
import { HARNESS_NAMES, type HarnessName } from "../catalog/harness_name.ts";
import { findOnPath } from "../cli/find_on_path.ts";
import { findPolicyFiles } from "../config/policy_file.ts";
import type { PolicyFile } from "../config/policy_paths.ts";
import { type DryRun, gatherSample } from "../hook/dry_run.ts";
import type { Grants } from "../sandbox/seal.ts";
import { missingFolders } from "../setup/disk.ts";
import { findRegistrations, hookFiles } from "../setup/registrations.ts";
import { Site } from "../setup/site.ts";
import { type Environment, homeDirectory } from "../state/environment.ts";
import type { State } from "../state/state.ts";

/** Where `doctor` runs. */
export interface Machine {
  env: Environment;
  state: State;
  cwd: string;
  executable: string;
}

/** All that a check may look at. */
export interface Examination extends Machine {
  now: number;
  policyFiles: PolicyFile[];
  /** The harnesses that are installed. */
  sites: Site[];
  /** A made-up look-up for each of them, or why it could not be gathered. */
  samples: Map<HarnessName, DryRun | Error>;
}

const LOOK_UP = {
  description: "Find where addTax is defined",
  prompt: "Find the file where addTax is defined, and list the places that call it. Read only.",
};

function presentSites(machine: Machine): Site[] {
  if (!homeDirectory(machine.env)) return [];
  return HARNESS_NAMES.map((harness) => new Site(harness, machine))
    .filter(({ isPresent }) => isPresent);
}

/** Lists what the checks read and write besides the state directory. Call it before the seal. */
export function doctorGrants(machine: Machine): Grants {
  const { env, cwd, executable, state } = machine;
  const ofSites = presentSites(machine).flatMap((site) => [
    ...site.grants().read,
    ...hookFiles(site, cwd),
    ...findRegistrations(site, cwd).map(({ program }) => program),
    site.receipt?.executable,
  ]);
  const write = missingFolders(state.locations.directory);
  const read = [executable, findOnPath("downshift", env), ...ofSites];
  return { write, read: [...write, ...read.flatMap((path) => path || [])] };
}

async function sample(harness: HarnessName, { env, cwd }: Machine): Promise<DryRun | Error> {
  try {
    const { wire } = await WIRES[harness]();
    return gatherSample(wire, { ...LOOK_UP, model: CAPABILITIES[harness].frontierModel, cwd, env });
  } catch (error) {
    return error as Error;
  }
}

/** Finds the harnesses, and gathers a sample as each one's hook would. Call it before the seal. */
export async function beginExamination(machine: Machine): Promise<Examination> {
  const { env, state, cwd, executable } = machine;
  const sites = presentSites(machine);
  const samples = new Map(
    await Promise.all(
      sites.map(async ({ harness }) => [harness, await sample(harness, machine)] as const),
    ),
  );
  return {
    env,
    state,
    cwd,
    executable,
    now: Date.now(),
    policyFiles: findPolicyFiles(cwd),
    sites,
    samples,
  };
}
