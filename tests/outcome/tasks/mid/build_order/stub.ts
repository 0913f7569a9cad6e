export function buildOrder(_needs: Map<string, string[]>): string[] {
  throw new Error("Not implemented");
}
