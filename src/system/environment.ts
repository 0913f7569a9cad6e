/** Reads an environment variable. An empty one counts as unset. */
export type Environment = (name: string) => string | undefined;

/** The process's own environment. The runtime hides all but the variables named at build time. */
export const processEnvironment: Environment = (name) => Deno.env.get(name) || undefined;

/** Finds the user's home directory as every harness does. On Windows none of them minds `HOME`. */
export function homeDirectory(env: Environment): string | undefined {
  // A plugin runs this outside Deno.
  const profile = globalThis.Deno?.build.os === "windows" ? env("USERPROFILE") : undefined;
  return profile ?? env("HOME") ?? env("USERPROFILE");
}
