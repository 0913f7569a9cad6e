export interface Cache {
  get(key: string): number | undefined;
  set(key: string, value: number): void;
}

export function createCache(_options: { capacity: number; ttl: number; now: () => number }): Cache {
  throw new Error("Not implemented");
}
