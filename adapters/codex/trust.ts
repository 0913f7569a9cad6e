import * as z from "zod/mini";
import { hookCallIn } from "../../src/harness/hook_command.ts";
import { readToml } from "./config.ts";

/** Whether Codex will run one of our hooks. */
export interface HookTrust {
  event: string;
  status: "trusted" | "untrusted" | "modified" | "disabled";
}

const handlerSchema = z.object({
  command: z.optional(z.string()),
  timeout: z._default(z.number(), 600),
  async: z._default(z.boolean(), false),
  statusMessage: z.optional(z.string()),
});

const hooksSchema = z.record(
  z.string(),
  z.array(z.object({ matcher: z.optional(z.string()), hooks: z.array(handlerSchema) })),
);

const stateSchema = z.object({
  hooks: z.optional(z.object({
    state: z.optional(z.record(
      z.string(),
      z.object({ trusted_hash: z.optional(z.string()), enabled: z.optional(z.boolean()) }),
    )),
  })),
});

/** Hashes a hook as Codex does when the user accepts it: compact JSON with its keys in order. */
async function fingerprint(
  { async, command, statusMessage, timeout }: z.infer<typeof handlerSchema>,
  { label, matcher }: { label: string; matcher?: string },
): Promise<string> {
  const hooks = [{ async, command, statusMessage, timeout, type: "command" }];
  const identity = JSON.stringify({ event_name: label, hooks, matcher });
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(identity));
  const hex = Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0"));
  return `sha256:${hex.join("")}`;
}

const withSlashes = (path: string) => path.replace(/[\\/]+/g, "/");

/**
 * Tells, for each of our hooks in one file, whether `config.toml` records the
 * user's trust in it, as it now reads and where it now stands. Throws if that is malformed.
 */
export function hookTrust(
  hooksFile: { path: string; hooks: unknown },
  configText: string,
): Promise<HookTrust[]> {
  const states = Object.entries(readToml(configText, stateSchema).hooks?.state ?? {});
  const events = Object.entries(hooksSchema.safeParse(hooksFile.hooks).data ?? {});
  return Promise.all(events.flatMap(([event, groups]) => {
    const label = event.replace(/\B[A-Z]/g, "_$&").toLowerCase();
    return groups.flatMap(({ matcher, hooks }, group) =>
      [...hooks.entries()].filter(([, { command }]) => hookCallIn(command))
        .map(async ([index, handler]): Promise<HookTrust> => {
          const key = withSlashes(`${hooksFile.path}:${label}:${group}:${index}`);
          const state = states.find(([name]) => withSlashes(name) === key)?.[1];
          if (state?.enabled === false) return { event, status: "disabled" };
          if (!state?.trusted_hash) return { event, status: "untrusted" };
          const isSame = state.trusted_hash === await fingerprint(handler, { label, matcher });
          return { event, status: isSame ? "trusted" : "modified" };
        })
    );
  }));
}
