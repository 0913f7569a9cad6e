import * as z from "zod/mini";
import {
  anchorGlob,
  filesEndingIn,
  globRules,
  type ReadRules,
  readSettings,
  type Workplace,
} from "../../src/harness/read_rules.ts";
import { homeDirectory } from "../../src/system/environment.ts";
import { configFolder, managedFolder } from "./folders.ts";

/** The folders that `path`, `/path` and `~/path` may start at. */
interface Anchors {
  starts: string[];
  sources: string[];
  home: string;
}

const READ_RULE = /^(?:Read\*?|\*)\s*(?:\((.*)\))?$/is;

function settingsSchema() {
  const rule = z.string().check(
    z.trim(),
    z.refine((rule) => !/^Read\b/i.test(rule) || READ_RULE.test(rule)),
  );
  const rules = z.nullish(z.array(rule));
  const filesystem = z.object({ denyRead: z.nullish(z.array(z.string())) });
  return z.object({
    permissions: z.nullish(z.object({ deny: rules, ask: rules })),
    sandbox: z.nullish(z.object({ filesystem: z.nullish(filesystem) })),
  });
}

function patternsOf(glob: string, { starts, sources, home }: Anchors): string[] {
  if (/^\**$/.test(glob)) return ["*"];
  if (/^(?:\/\/|[a-z]:[\\/])/i.test(glob)) return anchorGlob("", glob);
  if (/^~(?:\/|$)/.test(glob)) return anchorGlob(home, glob.slice(1));
  if (glob.startsWith("/")) return sources.flatMap((folder) => anchorGlob(folder, glob));
  // In a deny or ask rule, a single name matches at any depth, with or without `./` and `/**`.
  const name = /^(?:\.\/)?(?!\.\.?(?:\/|$))([^/]+)(?:\/|\/\*\*)?$/.exec(glob)?.[1];
  const globs = name ? [glob, `**/${name}`] : [glob];
  return starts.flatMap((folder) => globs.flatMap((glob) => anchorGlob(folder, glob)));
}

/**
 * Reads the `Read` deny and ask rules, and the sandbox's `denyRead`, of every settings file. A rule
 * is anchored at each folder where the session may have started, and no exception to one is heeded.
 */
export function readRules({ env, folders, starts, mainCheckout }: Workplace): ReadRules {
  const home = homeDirectory(env) ?? "";
  const config = configFolder(env);
  const managed = managedFolder(Deno.build.os);
  const projects = new Set([...starts, ...folders.filter((folder) => folder !== home)]);
  if (mainCheckout) projects.add(mainCheckout);
  const files = [
    ...[
      `${managed}/managed-settings.json`,
      ...filesEndingIn(`${managed}/managed-settings.d`, ".json"),
      `${config}/remote-settings.json`,
    ].map((path) => ({ path, starts, sources: [managed, ...starts] })),
    { path: `${config}/settings.json`, starts, sources: [config] },
    ...[...projects].flatMap((folder) =>
      ["settings.json", "settings.local.json"].map((name) => ({
        path: `${folder}/.claude/${name}`,
        starts: [folder, ...starts],
        sources: [folder, ...starts],
      }))
    ),
  ];
  const schema = settingsSchema();
  return globRules(files.flatMap(({ path, ...anchors }) => {
    const { permissions, sandbox } = readSettings(path, { parse: JSON.parse, schema }) ?? {};
    const globs = [...permissions?.deny ?? [], ...permissions?.ask ?? []].flatMap((rule) => {
      const match = READ_RULE.exec(rule);
      return match ? [match[1]?.trim() ?? ""] : [];
    });
    // The sandbox spells an absolute path with one slash.
    const sandboxed = sandbox?.filesystem?.denyRead?.map((glob) => glob.replace(/^\//, "//")) ?? [];
    return [...globs, ...sandboxed].flatMap((glob) => patternsOf(glob, { ...anchors, home }));
  }));
}
