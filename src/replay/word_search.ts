/** The characters of transcripts, roughly from the most common. Any other counts as rarer still. */
const COMMON = '" etnarsio\\lcdu:,pm-h.fg_/bywvkxjq';
/** V8 finds a text up to this long by jumping between copies of its first character. */
const PIECE_LENGTH = 6;

const rarity = (character: string) =>
  COMMON.includes(character) ? COMMON.indexOf(character) : Infinity;

/** A word, searched for from its rarest character: several times faster than by pattern. */
export class Word {
  readonly #offset: number;
  readonly #piece: string;

  constructor(readonly text: string) {
    const rarities = [...text].map(rarity);
    this.#offset = rarities.indexOf(Math.max(...rarities));
    this.#piece = text.slice(this.#offset, this.#offset + PIECE_LENGTH);
  }

  /** Finds where the word next starts, at or after `from`. Gives `Infinity` if it does not. */
  findIn(text: string, from: number): number {
    for (let at = from + this.#offset; (at = text.indexOf(this.#piece, at)) >= 0; at++) {
      if (text.startsWith(this.text, at - this.#offset)) return at - this.#offset;
    }
    return Infinity;
  }
}

/** Finds the next of several words in one text, and never searches a stretch twice for a word. */
export class WordSearch {
  readonly #next = new Map<Word, number>();

  constructor(readonly text: string) {}

  /** Gives the first place at or after `from`, which must not go back between calls. */
  firstOf(words: readonly Word[], from: number): number {
    let first = Infinity;
    for (const word of words) {
      let at = this.#next.get(word) ?? -1;
      if (at < from) this.#next.set(word, at = word.findIn(this.text, from));
      first = Math.min(first, at);
    }
    return first;
  }
}
