/** Reads an environment variable. An empty one counts as unset. */
export type Environment = (name: string) => string | undefined;

/** The process's own environment. The runtime hides all but the variables named at build time. */
export const processEnvironment: Environment = (name) => Deno.env.get(name) || undefined;

/** Finds the user's home directory. */
export function homeDirectory(env: Environment): string | undefined {
  return env("HOME") ?? env("USERPROFILE");
}
