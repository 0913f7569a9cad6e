import { pickRole } from "./role.ts";

// A hook pays for its code on every spawn, so it loads one file that holds nothing else. The build
// makes those files from `tasks/role_entries.ts`; each role seals the sandbox before it works.
await import(import.meta.resolve(`./${pickRole(Deno.args)}.js`));
