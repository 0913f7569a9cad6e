export type Edit = (number | string)[];

export function transform(_a: Edit, _b: Edit): [Edit, Edit] {
  throw new Error("Not implemented");
}
