export interface Cache {
  get(key: string): number | undefined;
  set(key: string, value: number): void;
}

export function createCache(options: { capacity: number; ttl: number; now: () => number }): Cache {
  const { capacity, ttl, now } = options;
  const entries = new Map<string, { value: number; until: number }>();
  return {
    get(key) {
      const entry = entries.get(key);
      entries.delete(key);
      if (!entry || entry.until <= now()) return undefined;
      entries.set(key, entry);
      return entry.value;
    },
    set(key, value) {
      for (const [name, { until }] of entries) if (until <= now()) entries.delete(name);
      entries.delete(key);
      entries.set(key, { value, until: now() + ttl });
      if (entries.size > capacity) entries.delete(entries.keys().next().value!);
    },
  };
}
