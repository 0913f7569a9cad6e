import { dirname, resolve, sep } from "node:path";
import { harnessNamed } from "../../../adapters/mod.ts";
import { compactionMode } from "../../compaction/settings.ts";
import { HARNESS_NAMES, type HarnessName } from "../../core/catalog/catalog.ts";
import type {
  Advice,
  InstallContext,
  InstalledFile,
  Installer,
  Managed,
} from "../../harness/installer.ts";
import { isSearchEnabledAnywhere } from "../../search/store.ts";
import { MANAGED_POLICY } from "../../store/settings/policy_paths.ts";
import { SETTINGS } from "../../store/settings/settings.ts";
import type { State } from "../../store/state.ts";
import { isTaken, linkTarget, look, missingFolders, namesIn } from "../../system/disk.ts";
import { type Environment, homeDirectory } from "../../system/environment.ts";
import { readFileText } from "../../system/files.ts";
import { findOnPath } from "../../system/programs.ts";
import type { Grants } from "../../system/seal.ts";
import { VARIABLES } from "../shared/permissions.ts";
import { readReceipt, type Receipt, receiptPath } from "./receipt.ts";
import type { Owner } from "./transaction.ts";

const READ_LIMIT = 8 * 1024 * 1024;

/** What the user wants installed. Whatever is left out stays as the last setup had it. */
export interface Choices {
  plugin?: boolean;
  statusLine?: boolean;
  compaction?: boolean;
  codeSearch?: boolean;
  compactAt?: number | false;
}

/** One harness on this machine: where its settings are, and what they should hold. */
export class Site {
  readonly title: string;
  readonly installer: Installer;
  readonly home: string;
  readonly folders: string[];
  readonly receiptPath: string;
  readonly receipt?: Receipt;
  /** Whose the harness's folder is or would be. The seal hides the folders above it. */
  readonly owner?: Owner;

  constructor(
    readonly harness: HarnessName,
    readonly machine: { env: Environment; executable: string; cwd?: string },
    { installer }: { installer: Installer },
  ) {
    const home = homeDirectory(machine.env);
    if (!home) throw new Error("Cannot find your home directory: set HOME");
    this.home = home;
    this.title = harnessNamed(harness).capabilities.title;
    this.installer = installer;
    this.folders = installer.folders({ env: machine.env, home }).map((path) => resolve(path));
    this.receiptPath = receiptPath(this.folders);
    this.receipt = readReceipt(this.receiptPath);
    const folder = dirname(this.receiptPath);
    const topMissing = missingFolders(folder).at(-1);
    this.owner = look(topMissing ? dirname(topMissing) : folder);
  }

  /** The harness's executable on the PATH. */
  get program(): string | undefined {
    return this.installer.commands.map((name) => findOnPath(name, this.machine.env)).find(Boolean);
  }

  /** Whether the harness itself is installed. */
  get isPresent(): boolean {
    return look(this.folders[0] ?? "")?.isDirectory === true || this.program !== undefined;
  }

  /** Gives the installer what it needs to know. */
  context(choices: Choices = {}): InstallContext {
    const chosen = (name: Exclude<keyof Choices, "compactAt">) =>
      choices[name] ?? this.receipt?.[name];
    const context: InstallContext = {
      env: this.machine.env,
      executable: this.machine.executable,
      home: this.home,
      cwd: this.machine.cwd,
      os: Deno.build.os,
      plugin: chosen("plugin") ?? true,
      features: {
        compaction: chosen("compaction") ?? false,
        codeSearch: chosen("codeSearch") ?? false,
        statusLine: chosen("statusLine") ?? false,
      },
      read: (path) => readFileText(path, { limit: READ_LIMIT, followLinks: true }),
      list: namesIn,
      isTaken,
      variables: VARIABLES,
      compactAt: choices.compactAt,
      previous: this.receipt,
    };
    if (chosen("statusLine") === undefined) {
      context.features.statusLine = this.installer.hasStatusLine?.(context) ?? false;
    }
    return context;
  }

  /** What an organisation's settings say. If they cannot be read, `advise` tells of it. */
  get managed(): Managed | undefined {
    try {
      return this.installer.managed?.(this.context({ statusLine: false }));
    } catch {
      return undefined;
    }
  }

  /** The variables that its settings give to hooks. If they cannot be read, `advise` tells of it. */
  get variables(): Record<string, unknown> {
    try {
      return this.installer.hookVariables?.(this.context({ statusLine: false })) ?? {};
    } catch {
      return {};
    }
  }

  /** Asks the installer what is left for the user to do. */
  async advise(choices?: Choices): Promise<Advice[]> {
    try {
      return await this.installer.advise?.(this.context(choices)) ?? [];
    } catch (error) {
      return [{ level: "problem", message: (error as Error).message }];
    }
  }

  /** Lists every file that a setup could have written, whatever was chosen. */
  possibleFiles({ compactAt }: Choices = {}): InstalledFile[] {
    const features = { statusLine: true, compaction: true, codeSearch: true, compactAt };
    const byPath = new Map<string, InstalledFile>();
    // Another version may have written files that this one does not know.
    for (const path of this.receipt?.owned ?? []) {
      const isInside = this.folders.some((folder) => resolve(path).startsWith(folder + sep));
      if (isInside) byPath.set(path, { kind: "owned", path, content: "" });
    }
    for (const file of this.installer.retiredFiles?.(this.context()) ?? []) {
      byPath.set(file.path, file);
    }
    for (const plugin of [true, false]) {
      for (const file of this.installer.files(this.context({ ...features, plugin }))) {
        const seen = byPath.get(file.path);
        const entries = seen?.kind === "json" && file.kind === "json"
          ? { entries: [...seen.entries, ...file.entries] }
          : {};
        byPath.set(file.path, { ...file, ...entries });
      }
    }
    return [...byPath.values()];
  }

  /** Lists the paths that setting up needs. Call it before the seal. */
  grants(choices?: Choices): Grants {
    const holdsOurs = (path: string) => this.folders.some((ours) => ours.startsWith(path + sep));
    const write = [
      ...this.folders,
      ...this.folders.flatMap(missingFolders),
      ...this.receipt?.made.filter(holdsOurs) ?? [],
      ...this.#linkedFolders(choices),
    ];
    const others = [
      this.program,
      this.installer.managedFolder?.({ env: this.machine.env, os: Deno.build.os }),
    ];
    return { write, read: [...write, ...others.flatMap((path) => path ?? [])] };
  }

  /** An atomic write needs the folder that really holds the file. */
  #linkedFolders(choices?: Choices): string[] {
    try {
      return this.possibleFiles(choices).flatMap(({ path }) => {
        const target = linkTarget(path);
        return target === path ? [] : [dirname(target)];
      });
    } catch {
      // Planning meets the same error, and reports it for this harness alone.
      return [];
    }
  }

  /** Shortens a path under the home directory, for people to read. */
  show(path: string): string {
    const isInHome = [sep, "/"].some((separator) => path.startsWith(this.home + separator));
    return isInHome ? `~${path.slice(this.home.length)}` : path;
  }
}

/** Gives the variables that bear on a decision, as some harnesses' own settings set them for hooks. */
export function harnessVariables(sites: Site[]): Environment {
  const ours = [MANAGED_POLICY, ...Object.values(SETTINGS).map(({ variable }) => variable)];
  // Those that move a folder are left out, since ours have been found by now.
  const bears = (name: string) => ours.includes(name) || /^(ANTHROPIC|CLAUDE_CODE)_/.test(name);
  const variables = Object.assign({}, ...sites.map((site) => site.variables));
  return (name) => bears(name) && variables[name] ? String(variables[name]) : undefined;
}

/** Gives the environment as the hooks of some harnesses have it. */
export function hookEnvironment(sites: Site[], env: Environment): Environment {
  const own = harnessVariables(sites);
  return (name) => own(name) ?? env(name);
}

/** Tells which opt-in features are on, and so need their hooks. A broken switch changes nothing. */
export function enabledFeatures(state: State): Pick<Choices, "compaction" | "codeSearch"> {
  try {
    return {
      compaction: compactionMode(state) !== "off",
      codeSearch: isSearchEnabledAnywhere(state),
    };
  } catch {
    return {};
  }
}

/** Loads the installers of some harnesses, every one by default. Call it before the seal. */
export function loadSites(machine: Site["machine"], names = HARNESS_NAMES): Promise<Site[]> {
  return Promise.all(
    names.map(async (name) => new Site(name, machine, await harnessNamed(name).installer())),
  );
}

/** Like `loadSites`, for a command that also works with no home folder: there it gives none. */
export async function loadSitesIfHome(machine: Site["machine"], names?: string[]): Promise<Site[]> {
  return homeDirectory(machine.env) ? await loadSites(machine, names) : [];
}
