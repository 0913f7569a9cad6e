const FIRST_CAPACITY = 1024;
const MOST_LOAD = 0.8;
const HASH_LENGTH = 64;
/** The digits read at each end of a hash, which is random all through. */
const END_DIGITS = 12;

/** Shrinks an id to a 53-bit number other than 0. Ten million ids all differ 99% of the time. */
export function idKey(id: string): number {
  let low = 0x811c9dc5;
  let high = 0x2545f491;
  for (let index = 0; index < id.length; index++) {
    if (index === END_DIGITS && id.length === HASH_LENGTH) index = HASH_LENGTH - END_DIGITS;
    const code = id.charCodeAt(index);
    low = Math.imul(low ^ code, 0x9e3779b1);
    low ^= low >>> 15;
    high = Math.imul(high ^ code, 0x85ebca6b);
    high ^= high >>> 13;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0) || 1;
}

/**
 * Maps an {@linkcode idKey} to a value. A `Map` of the ids themselves takes six times the memory,
 * which a gigabyte of log cannot afford.
 */
export class IdTable<Value> {
  /** Every value, in the order in which its key first came. */
  readonly values: Value[] = [];
  #keys = new Float64Array(FIRST_CAPACITY);
  #places = new Uint32Array(FIRST_CAPACITY);

  /** Finds the value of a key. */
  get(key: number): Value | undefined {
    const slot = this.#slotOf(key);
    return this.#keys[slot] ? this.values[this.#places[slot]!] : undefined;
  }

  /** Gives a key its value, unless it has one. */
  add(key: number, value: Value): void {
    const slot = this.#slotOf(key);
    if (this.#keys[slot]) return;
    this.#keys[slot] = key;
    this.#places[slot] = this.values.push(value) - 1;
    if (this.values.length > this.#keys.length * MOST_LOAD) this.#grow();
  }

  #slotOf(key: number): number {
    const keys = this.#keys;
    const mask = keys.length - 1;
    let slot = key & mask;
    while (keys[slot] !== 0 && keys[slot] !== key) slot = (slot + 1) & mask;
    return slot;
  }

  #grow(): void {
    const [keys, places] = [this.#keys, this.#places];
    this.#keys = new Float64Array(keys.length * 2);
    this.#places = new Uint32Array(keys.length * 2);
    keys.forEach((key, oldSlot) => {
      if (key === 0) return;
      const slot = this.#slotOf(key);
      this.#keys[slot] = key;
      this.#places[slot] = places[oldSlot]!;
    });
  }
}
