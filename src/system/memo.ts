/** Makes a value on first use and keeps it. Schemas are costly to build, and most go unused in a hook. */
export function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => value ??= make();
}

/** Finds a key's value in a map, making it if it is new. */
export function entryOf<Key, Value>(map: Map<Key, Value>, key: Key, make: () => Value): Value {
  let value = map.get(key);
  if (value === undefined) map.set(key, value = make());
  return value;
}
