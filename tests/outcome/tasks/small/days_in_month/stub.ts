export function daysInMonth(_year: number, _month: number): number {
  throw new Error("Not implemented");
}
