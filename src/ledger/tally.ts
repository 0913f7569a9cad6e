/** Orders names the same way everywhere. `localeCompare` would load the locale data. */
export function compareNames(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

/** Counts by name. Any name is safe as a key, `__proto__` included. */
export class Tally extends Map<string, number> {
  /** Adds to a name's count. */
  add(name: string, amount = 1): void {
    this.set(name, this.of(name) + amount);
  }

  /** Adds every count of another tally. */
  addAll(other: Tally): void {
    for (const [name, count] of other) this.add(name, count);
  }

  /** The sum of all counts. */
  get total(): number {
    return [...this.values()].reduce((sum, count) => sum + count, 0);
  }

  /** Gives a name's count. */
  of(name: string): number {
    return this.get(name) ?? 0;
  }

  /** Lists the names and counts, largest first. */
  ranked(): [string, number][] {
    return [...this].sort(([nameA, a], [nameB, b]) => b - a || compareNames(nameA, nameB));
  }

  /** Makes a plain object, largest first. */
  toJSON(): Record<string, number> {
    return Object.fromEntries(this.ranked());
  }
}

/** Divides a part by its whole. With no whole, there is no share. */
export function shareOf(part: number, whole: number): number | undefined {
  return whole > 0 ? part / whole : undefined;
}

/** Lists a map's values by some size, and then by key. */
export function largestFirst<Value>(
  values: Map<string, Value>,
  sizeOf: (value: Value) => number,
): Value[] {
  return [...values]
    .sort(([keyA, a], [keyB, b]) => sizeOf(b) - sizeOf(a) || compareNames(keyA, keyB))
    .map(([, value]) => value);
}
