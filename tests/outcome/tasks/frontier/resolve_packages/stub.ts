export type Needs = Record<string, [min: number, max: number]>;

export type Registry = Record<string, Record<number, Needs>>;

export function resolve(_registry: Registry, _root: Needs): Record<string, number> | undefined {
  throw new Error("Not implemented");
}
