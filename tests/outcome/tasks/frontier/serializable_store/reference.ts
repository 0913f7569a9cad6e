export interface Transaction {
  get(key: string): number | undefined;
  set(key: string, value: number | undefined): void;
  keys(prefix: string): string[];
  commit(): boolean;
}

export function createStore(): { begin(): Transaction } {
  let latest = new Map<string, number | undefined>();
  const written: string[] = [];
  function begin(): Transaction {
    const [snapshot, since] = [latest, written.length];
    const writes = new Map<string, number | undefined>();
    const reads: ((key: string) => boolean)[] = [];
    return {
      get(key) {
        if (writes.has(key)) return writes.get(key);
        reads.push((other) => other === key);
        return snapshot.get(key);
      },
      set: (key, value) => void writes.set(key, value),
      keys(prefix) {
        reads.push((other) => other.startsWith(prefix));
        return [...new Map([...snapshot, ...writes])]
          .flatMap(([key, value]) => key.startsWith(prefix) && value !== undefined ? [key] : [])
          .sort();
      },
      commit() {
        const isStale = written.slice(since).some((key) => reads.some((covers) => covers(key)));
        if (isStale && writes.size > 0) return false;
        latest = new Map([...latest, ...writes]);
        written.push(...writes.keys());
        return true;
      },
    };
  }
  return { begin };
}
