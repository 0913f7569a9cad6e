export interface Lock {
  acquire(mode: "read" | "write", signal?: AbortSignal): Promise<() => void>;
}

export function createLock(): Lock {
  type Request = { mode: string; grant(): void };
  const waiting = new Set<Request>();
  const holding = new Set<Request>();
  function admit() {
    for (const request of waiting) {
      if (holding.size > 0 && [request, ...holding].some(({ mode }) => mode === "write")) return;
      waiting.delete(request);
      holding.add(request);
      request.grant();
    }
  }
  return {
    acquire: (mode, signal) =>
      new Promise((resolve, reject) => {
        signal?.throwIfAborted();
        const request: Request = {
          mode,
          grant: () => resolve(() => holding.delete(request) && admit()),
        };
        signal?.addEventListener("abort", () => {
          if (!waiting.delete(request)) return;
          reject(signal.reason);
          admit();
        });
        waiting.add(request);
        admit();
      }),
  };
}
