import { parse as parseJsonc, type ParseError } from "jsonc-parser";
import * as z from "zod/mini";

function settingsSchema() {
  const text = z.nullish(z.string());
  const agents = z.record(z.string(), z.object({ model: text, effortLevel: text }));
  return z.object({
    model: text,
    disableAllHooks: z.nullish(z.boolean()),
    subagents: z.nullish(z.object({ agents: z.nullish(agents) })),
  });
}

/** The settings that bear on a spawn. */
export type Settings = z.infer<ReturnType<typeof settingsSchema>>;

/** Parses one of Copilot's settings files, or gives undefined if it is malformed. */
export function parseSettings(text: string): Settings | undefined {
  // Most files hold none of these, and are then not parsed at all.
  if (!/"(model|subagents|disableAllHooks)"/.test(text)) return {};
  const errors: ParseError[] = [];
  const json = parseJsonc(text.trimStart(), errors, { allowTrailingComma: true });
  return errors.length > 0 ? undefined : settingsSchema().safeParse(json).data;
}
