/** Makes a value on first use and keeps it. Schemas are costly to build, and most go unused in a hook. */
export function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => value ??= make();
}
