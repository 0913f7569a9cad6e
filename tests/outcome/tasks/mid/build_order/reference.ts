export function buildOrder(needs: Map<string, string[]>): string[] {
  const targets = [...new Set([...needs].flat(2))].sort();
  const built = new Set<string>();
  while (built.size < targets.length) {
    const next = targets.find((target) =>
      !built.has(target) && (needs.get(target) ?? []).every((need) => built.has(need))
    );
    if (next === undefined) throw new Error("The targets form a cycle");
    built.add(next);
  }
  return [...built];
}
