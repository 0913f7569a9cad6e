import { harnessNamed, loadAccounts } from "../../../adapters/mod.ts";
import type { HarnessName } from "../../core/catalog/catalog.ts";
import type { Account } from "../../harness/harness.ts";
import { type DryRun, gatherSample } from "../../hook/dry_run.ts";
import { findPolicyFiles } from "../../store/settings/policy_file.ts";
import type { PolicyFile } from "../../store/settings/policy_paths.ts";
import type { State } from "../../store/state.ts";
import { missingFolders } from "../../system/disk.ts";
import type { Environment } from "../../system/environment.ts";
import { findOnPath } from "../../system/programs.ts";
import type { Grants } from "../../system/seal.ts";
import { findRegistrations, hookFiles } from "../setup/registrations.ts";
import { hookEnvironment, loadSitesIfHome, type Site } from "../setup/site.ts";
import { knownAgents } from "./check_rules.ts";

/** Where `doctor` runs. */
export interface Machine {
  env: Environment;
  state: State;
  cwd: string;
  executable: string;
}

/** All that a check may look at. */
export interface Examination extends Machine {
  /** The environment as hooks have it. */
  env: Environment;
  now: number;
  policyFiles: PolicyFile[];
  /** The names of the agents that a rule could match. */
  agents: string[];
  /** The harnesses that are installed. */
  sites: Site[];
  accounts: Account[];
  /** A made-up look-up for each of them, or why it could not be gathered. */
  samples: Map<HarnessName, DryRun | Error>;
}

const LOOK_UP = {
  description: "Find where addTax is defined",
  prompt: "Find the file where addTax is defined, and list the places that call it. Read only.",
};

async function presentSites(machine: Machine): Promise<Site[]> {
  const sites = await loadSitesIfHome(machine);
  return sites.filter(({ isPresent }) => isPresent);
}

/** Lists what the checks read and write besides the state directory. Call it before the seal. */
export async function doctorGrants(machine: Machine): Promise<Grants> {
  const { env, cwd, executable, state } = machine;
  const ofSites = (await presentSites(machine)).flatMap((site) => [
    ...site.grants().read,
    ...hookFiles(site, cwd),
    ...findRegistrations(site, cwd).map(({ program }) => program),
    site.receipt?.executable,
    site.managed?.marketplace,
  ]);
  const write = missingFolders(state.locations.directory);
  const read = [executable, findOnPath("downshift", env), ...ofSites];
  return { write, read: [...write, ...read.flatMap((path) => path || [])] };
}

async function sample(harness: HarnessName, { env, cwd }: Machine): Promise<DryRun | Error> {
  try {
    const { wire } = await harnessNamed(harness).wire();
    return gatherSample(wire, {
      ...LOOK_UP,
      model: harnessNamed(harness).capabilities.frontierModel,
      cwd,
      env,
    });
  } catch (error) {
    return error as Error;
  }
}

/** Finds the harnesses, and gathers a sample as each one's hook would. Call it before the seal. */
export async function beginExamination(machine: Machine): Promise<Examination> {
  const { env, state, cwd, executable } = machine;
  const sites = await presentSites(machine);
  const samples = new Map(
    await Promise.all(
      sites.map(async ({ harness }) => [harness, await sample(harness, machine)] as const),
    ),
  );
  return {
    env: hookEnvironment(sites, env),
    state,
    cwd,
    executable,
    now: Date.now(),
    accounts: [...(await loadAccounts()).values()],
    policyFiles: findPolicyFiles(cwd),
    agents: await knownAgents(env, cwd),
    sites,
    samples,
  };
}
