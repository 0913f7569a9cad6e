export function slugify(_title: string): string {
  throw new Error("Not implemented");
}
