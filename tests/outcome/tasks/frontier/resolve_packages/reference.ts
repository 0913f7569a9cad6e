export type Needs = Record<string, [min: number, max: number]>;
export type Registry = Record<string, Record<number, Needs>>;

export function resolve(registry: Registry, root: Needs): Record<string, number> | undefined {
  type Demand = { name: string; min: number; max: number; by?: string };
  const demandsOf = (needs: Needs, by?: string): Demand[] =>
    Object.entries(needs).map(([name, [min, max]]) => ({ name, min, max, by }));
  const chosen = new Map<string, number>();

  /** Gives the packages whose choice caused a failure, so that the search can jump back to them. */
  function search([demand, ...rest]: Demand[]): Set<string | undefined> | undefined {
    if (!demand) return undefined;
    const { name, min, max, by } = demand;
    const fits = (version: number) => version >= min && version <= max;
    if (chosen.has(name)) return fits(chosen.get(name)!) ? search(rest) : new Set([name, by]);
    const culprits = new Set([by]);
    for (const version of Object.keys(registry[name] ?? {}).map(Number).filter(fits)) {
      chosen.set(name, version);
      const blamed = search([...rest, ...demandsOf(registry[name]![version]!, name)]);
      if (!blamed) return undefined;
      chosen.delete(name);
      if (!blamed.delete(name)) return blamed;
      blamed.forEach((culprit) => culprits.add(culprit));
    }
    return culprits;
  }
  return search(demandsOf(root)) ? undefined : Object.fromEntries(chosen);
}
