export function mapLimited<T, R>(
  _items: T[],
  _limit: number,
  _work: (item: T) => Promise<R>,
): Promise<R[]> {
  throw new Error("Not implemented");
}
