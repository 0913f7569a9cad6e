// Built once for each plugin: the build maps "#wire" to its adapter, and `deno.json` to Claude Code's.
import { wire } from "#wire";
import { compactService } from "../compaction/service.ts";
import { runResident } from "../hook/resident.ts";

await runResident(wire, { compact: compactService });
