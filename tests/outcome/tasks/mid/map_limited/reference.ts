export async function mapLimited<T, R>(
  items: T[],
  limit: number,
  work: (item: T) => Promise<R>,
): Promise<R[]> {
  const results: R[] = [];
  let next = 0;
  async function worker() {
    try {
      while (next < items.length) {
        const index = next++;
        results[index] = await work(items[index]!);
      }
    } finally {
      next = items.length;
    }
  }
  await Promise.all(Array.from({ length: limit }, worker));
  return results;
}
