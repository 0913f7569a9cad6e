/**
 * Gives the bundled JavaScript of a plugin. The build replaces each string literal
 * `"downshift:embed:<entry point>"` with that entry point's bundle.
 */
export function embeddedBundle(literal: `downshift:embed:${string}`): string {
  if (literal.includes("\n")) return literal;
  throw new Error("Plugins are embedded only in a build: run `deno task build`");
}

/** Lists the roles that have a bundle. The build puts their names in place of the marker. */
export function bundledRoles(): string[] {
  return "downshift:roles".split(" ");
}
