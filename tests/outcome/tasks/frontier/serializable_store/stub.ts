export interface Transaction {
  get(key: string): number | undefined;
  set(key: string, value: number | undefined): void;
  keys(prefix: string): string[];
  commit(): boolean;
}

export function createStore(): { begin(): Transaction } {
  throw new Error("Not implemented");
}
