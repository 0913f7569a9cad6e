/** Gives the YAML between the `---` lines that open a Markdown file, or "" if it has none. */
export function frontmatterOf(text: string): string {
  const start = text.trimStart();
  if (!start.startsWith("---")) return "";
  const lines = start.replace(/\r\n?/g, "\n");
  return lines.slice(lines.indexOf("\n") + 1, Math.max(lines.indexOf("\n---"), 0));
}
