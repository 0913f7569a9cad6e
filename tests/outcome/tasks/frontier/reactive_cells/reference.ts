export interface Cells {
  input<T>(value: T): { get(): T; set(value: T): void };
  derived<T>(compute: () => T): { get(): T };
}

export function createCells(): Cells {
  type Reads = Map<() => unknown, unknown>;
  let tracking: Reads | undefined;
  const tracked = <T>(peek: () => T) => () => {
    const value = peek();
    tracking?.set(peek, value);
    return value;
  };
  return {
    input: (value) => ({ get: tracked(() => value), set: (next) => void (value = next) }),
    derived<T>(compute: () => T) {
      let last: { value: T; reads: Reads } | undefined;
      let isBusy = false;
      function peek(): T {
        if (isBusy) throw new RangeError("A cell depends on itself");
        const outer = tracking;
        isBusy = true;
        try {
          if (!last || [...last.reads].some(([source, seen]) => !Object.is(source(), seen))) {
            const reads = tracking = new Map();
            last = { value: compute(), reads };
          }
          return last.value;
        } finally {
          isBusy = false;
          tracking = outer;
        }
      }
      return { get: tracked(peek) };
    },
  };
}
