/** A seeded source of random numbers, so that a simulation gives the same result on every run. */
export class Random {
  #state;

  constructor(seed) {
    this.#state = Math.imul(seed, 0x2c1b3c6d);
  }

  /** 32 random bits: a counter put through an integer hash. */
  bits() {
    let bits = this.#state = this.#state + 0x9e3779b9 | 0;
    bits = Math.imul(bits ^ bits >>> 16, 0x21f0aaad);
    bits = Math.imul(bits ^ bits >>> 15, 0x735a2d97);
    return (bits ^ bits >>> 15) >>> 0;
  }

  /** Between 0 and 1, and neither of them. */
  uniform() {
    return (this.bits() + 0.5) / 2 ** 32;
  }

  /** Log-normal, with a median of 1. */
  logNormal(sigma) {
    const radius = Math.sqrt(-2 * Math.log(this.uniform()));
    return Math.exp(sigma * radius * Math.cos(2 * Math.PI * this.uniform()));
  }

  pick(items) {
    return items[Math.floor(this.uniform() * items.length)];
  }
}
