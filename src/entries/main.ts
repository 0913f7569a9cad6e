// The executable starts here. A hook pays for its code on every spawn, so each role is a bundle of its
// own, made from the entry file of its name beside this one, and only that bundle is loaded.
import { bundledRoles } from "../system/embedded_bundle.ts";

function roleOf(args: string[]): string {
  const [first, second] = args;
  if (args.includes("--help") || args.includes("-h")) return "cli";
  switch (first) {
    case "end":
      return `hook-${second}`;
    // Older names of `end claude-code`, which settings may still hold.
    case "claude-code-post-tool-use":
    case "claude-code-subagent-stop":
      return "hook-claude-code";
    case "resident":
      return `resident-${second}`;
    case "context":
      return second === "hook" ? "compaction" : "cli";
    case "dci":
      return second === "hook" ? "search" : "cli";
    case "quota":
      return args.join(" ") === "quota claude-statusline" ? "status_line" : "cli";
    default:
      return `hook-${first}`;
  }
}

const role = roleOf(Deno.args);
// The runtime reads every file that a literal `import()` names, needed or not.
await import(import.meta.resolve(`./${bundledRoles().includes(role) ? role : "cli"}.js`));
