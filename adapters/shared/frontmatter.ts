/** Gives the YAML between the `---` lines that open a Markdown file, or "" if it has none. */
export function frontmatterOf(text: string): string {
  const start = text.trimStart();
  if (!start.startsWith("---")) return "";
  return start.slice(start.indexOf("\n") + 1, Math.max(start.indexOf("\n---"), 0));
}
