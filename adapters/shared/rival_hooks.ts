import { hookCallIn } from "../../src/harness/hook_command.ts";

/** A spawn tool, as the hooks of one harness see it. */
export interface SpawnTool {
  /** Every name by which a matcher may know it. */
  tools: string[];
  /** The harnesses whose Downshift hooks are loaded there, and so are no rivals. */
  harnesses: string[];
}

interface Hook {
  command?: string;
  async?: boolean;
}

/** A group holds hooks under one matcher. In Cursor's format, it is the hook itself. */
interface HookGroup extends Hook {
  matcher?: string;
  hooks?: Hook[];
}

/** Tells whether a matcher may name a tool. Plain words must do so exactly; all else is a pattern. */
export function matchesTool(matcher: string, tools: string[]): boolean {
  if (["", "*"].includes(matcher.trim())) return true;
  if (/^[\w\s|,-]+$/.test(matcher)) {
    return matcher.split(/[|,]/).some((word) => tools.includes(word.trim()));
  }
  try {
    return tools.some((name) => new RegExp(matcher).test(name));
  } catch {
    // The harnesses' patterns have syntax that ours lack.
    return true;
  }
}

/**
 * Tells whether a table of hooks has one besides ours that could rewrite a spawn. Throws if the
 * table is malformed. Every spawn reads our own, so it builds no schema.
 */
export function holdsRival(hooks: unknown, { tools, harnesses }: SpawnTool): boolean {
  const groups = (hooks as { PreToolUse?: HookGroup[] } | undefined)?.PreToolUse ?? [];
  return groups.some((group) =>
    matchesTool(group.matcher ?? "", tools) &&
    // Nothing waits for an async hook, so that cannot rewrite.
    (group.hooks ?? (group.command ? [group] : []))
      .some((hook) => !hook.async && !harnesses.includes(hookCallIn(hook.command)?.args ?? ""))
  );
}
