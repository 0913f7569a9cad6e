export interface Operation {
  kind: "read" | "write";
  value: number;
  start: number;
  end?: number;
}

export function isLinearizable(history: Operation[]): boolean {
  const tried = new Set<string>();
  function search(done: number, value: number): boolean {
    if (tried.size === tried.add(`${done} ${value}`).size) return false;
    const isOpen = (index: number) => (done & 1 << index) === 0;
    const horizon = Math.min(
      ...history.map(({ end = Infinity }, at) => isOpen(at) ? end : Infinity),
    );
    return horizon === Infinity ||
      history.some((operation, at) =>
        isOpen(at) && operation.start <= horizon &&
        (operation.kind === "write" || operation.value === value) &&
        search(done | 1 << at, operation.value)
      );
  }
  return search(0, 0);
}
