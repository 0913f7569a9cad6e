export interface Operation {
  kind: "read" | "write";
  value: number;
  start: number;
  end?: number;
}

export function isLinearizable(_history: Operation[]): boolean {
  throw new Error("Not implemented");
}
