export function matchGlob(glob: string, path: string): boolean {
  const tokens = /(?<=^|\/)\*\*(?:\/|$)|\{[^}]*\}|[^]/g;
  const source = glob.replace(tokens, function translate(token: string): string {
    if (token === "**/") return "(?:[^/]+/)*";
    if (token === "**") return ".*";
    if (token.length === 1) {
      return { "*": "[^/]*", "?": "[^/]" }[token] ?? token.replace(/\W/, "\\$&");
    }
    const choices = token.slice(1, -1).split(",").map((text) => [...text].map(translate).join(""));
    return `(?:${choices.join("|")})`;
  });
  return new RegExp(`^${source}$`).test(path);
}
