export interface Lock {
  acquire(mode: "read" | "write", signal?: AbortSignal): Promise<() => void>;
}

export function createLock(): Lock {
  throw new Error("Not implemented");
}
