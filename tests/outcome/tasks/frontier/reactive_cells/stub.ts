export interface Cells {
  input<T>(value: T): { get(): T; set(value: T): void };
  derived<T>(compute: () => T): { get(): T };
}

export function createCells(): Cells {
  throw new Error("Not implemented");
}
