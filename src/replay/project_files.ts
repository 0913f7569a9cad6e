import type { Outside } from "../../adapters/adapter.ts";
import type { PolicyFile } from "../config/policy_paths.ts";
import { gatherPolicies } from "../hook/gather.ts";
import { OutsideFiles } from "../hook/outside_files.ts";
import { entryOf } from "../reports/entry_of.ts";
import type { Environment } from "../state/environment.ts";

/** What a hook would load for one kind of spawn in one project. */
export interface ProjectFiles<Files> {
  files: Files;
  policyFiles: PolicyFile[];
  /** One of the files exists but could not be read. */
  incomplete: boolean;
}

/** Loads the files around past spawns as they are today, once for each kind of spawn. */
export class ProjectFilesCache<Files> {
  readonly #loaded = new Map<string, ProjectFiles<Files>>();

  constructor(readonly env: Environment) {}

  /** `kind` holds the project's folder and all else on which `load` depends. */
  get(
    kind: { project?: string; [detail: string]: unknown },
    load: (outside: Outside) => Files,
  ): ProjectFiles<Files> {
    return entryOf(this.#loaded, JSON.stringify(kind), () => {
      const outside = new OutsideFiles(this.env);
      try {
        const files = load(outside);
        const incomplete = outside.problems.length > 0;
        return { files, policyFiles: gatherPolicies({ cwd: kind.project }), incomplete };
      } finally {
        outside.close();
      }
    });
  }
}
