const PLAIN_WORD = /^\w[\w.:/@[\]-]*$/;

/**
 * Reads one top-level field. Each is parsed by itself because a description is often not valid YAML,
 * which harnesses forgive.
 */
export async function fieldOf(frontmatter: string, key: string): Promise<string | undefined> {
  const entry = new RegExp(`^["']?${key}["']?[ \\t]*:(.*(?:\\r?\\n[ \\t].*)*)`, "m");
  const source = entry.exec(frontmatter)?.[1]?.trim();
  if (!source || (PLAIN_WORD.test(source) && source !== "null")) return source || undefined;
  const { parse } = await import("yaml");
  try {
    const { value } = parse(`value: ${source}`, { logLevel: "error" });
    return String(value ?? "").trim() || undefined;
  } catch {
    return source;
  }
}
