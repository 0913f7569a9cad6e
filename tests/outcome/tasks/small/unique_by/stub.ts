export function uniqueBy<T>(_items: T[], _keyOf: (item: T) => unknown): T[] {
  throw new Error("Not implemented");
}
