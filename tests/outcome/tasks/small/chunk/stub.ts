export function chunk<T>(_items: T[], _size: number): T[][] {
  throw new Error("Not implemented");
}
