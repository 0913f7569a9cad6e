import glossary from "../../../catalog/classifier/glossary.json" with { type: "json" };

/** One way to write an English word or phrase in another language. */
interface Entry {
  form: string;
  english: string;
  /** Whether any ending may follow it. */
  isStem: boolean;
}

/** Shorter forms in an alphabet are whole words, as are those that the glossary ends with a dot. */
const SHORTEST_STEM = 4;
/** Shorter stems turn up inside longer words by chance, and not as the parts of a compound. */
const SHORTEST_PART = 5;
const FIRST_SYLLABLE = "\u3040";

type IsEnglish = (word: string, match: Entry) => boolean;

let index: Map<number, Entry[]> | undefined;

/** Drops case and accents, and keeps every character in its place. */
function fold(text: string): string {
  return text.replaceAll("İ", "i").toLowerCase().replaceAll("’", "'")
    .replace(/[à-ÿё]/g, (letter) => letter.normalize("NFD")[0]!);
}

/** A syllable is a key by itself; a letter needs the next one too. */
function keyAt(text: string, at: number): number {
  const code = text.charCodeAt(at);
  return text[at]! >= FIRST_SYLLABLE ? code : code << 16 | text.charCodeAt(at + 1);
}

/** The key of a compound's part. Every letter of a text is tried as one, so it must be narrow. */
function partKeyAt(text: string, at: number): number {
  return ~(keyAt(text, at) ^ text.charCodeAt(at + 2) << 8);
}

/** Groups the forms by how they start. Only a task in another language pays for it. */
function buildIndex(): Map<number, Entry[]> {
  const entries = new Map<number, Entry[]>();
  for (const [english, forms] of Object.entries(glossary)) {
    for (const listed of fold(forms).split(" ")) {
      const form = listed.replaceAll("_", " ").replace(".", "");
      const isStem = form.at(-1)! >= FIRST_SYLLABLE ||
        (form.length >= SHORTEST_STEM && !listed.endsWith("."));
      const keys = [keyAt(`${form} `, 0)];
      if (isStem && form.length >= SHORTEST_PART) keys.push(partKeyAt(form, 0));
      for (const key of keys) {
        if (!entries.has(key)) entries.set(key, []);
        entries.get(key)!.push({ form, english, isStem });
      }
    }
  }
  return entries;
}

function isLetter(character = ""): boolean {
  return (character >= "a" && character <= "z") || (character >= "ß" && character < "\u2000");
}

function longestAt(folded: string, at: number): Entry | undefined {
  const isInsideWord = isLetter(folded[at]) && isLetter(folded[at - 1]);
  const key = isInsideWord ? partKeyAt(folded, at) : keyAt(folded, at);
  let best: Entry | undefined;
  for (const entry of (index ??= buildIndex()).get(key) ?? []) {
    const { form, isStem } = entry;
    if (form.length <= (best?.form.length ?? 0) || !folded.startsWith(form, at)) continue;
    if (isStem || !isLetter(folded[at + form.length])) best = entry;
  }
  return best;
}

/** Cuts a clause into the English of each known form, and the text that lies between them. */
function glossClause(clause: string, isKept: IsEnglish): string[] {
  // Code is blanked out, so that nothing in it matches.
  const code = /`[^`]*`|(?<![\w./\\@=-])[\w.-]*(?:[/\\_@=]|\.\w|[a-z][A-Z][a-z])[\w./\\@=-]*/g;
  const folded = fold(`${clause.replace(code, (match) => "#".repeat(match.length))} `);
  const pieces: string[] = [];
  let copied = 0;
  for (let at = 0; at < clause.length;) {
    const entry = folded[at]! >= "a" && longestAt(folded, at);
    if (!entry) {
      at++;
      continue;
    }
    // What is left of a word that has a known part is only its prefix or its ending.
    let [start, end] = [at, at + entry.form.length];
    while (start > copied && isLetter(folded[at]) && isLetter(folded[start - 1])) start--;
    while (isLetter(folded[end - 1]) && isLetter(folded[end])) end++;
    if (isKept(clause.slice(start, end), entry)) {
      at = end;
      continue;
    }
    pieces.push(clause.slice(copied, start), entry.english);
    copied = end;
    // The ending may be the next part of a compound.
    at += entry.form.length;
  }
  return [...pieces, clause.slice(copied)];
}

function translateSentence(sentence: string, isEnglishWord: (word: string) => boolean): string {
  const isLatin = !/[\u0400-\u04ff\u3040-\ud7ff]/.test(sentence);
  if (isLatin && /\b(?:the|and|with|that|this|from|for|are|you|should|of|is)\b/i.test(sentence)) {
    return sentence;
  }
  // Developers mix English terms into every language, and some start like a foreign stem.
  const isKept: IsEnglish = (word, { form, isStem }) =>
    form < "\u0400" && (!isLatin || (isStem && !form.includes(" ") && isEnglishWord(word)));
  if (!/[\u3040-\u30ff\uac00-\ud7a3]/.test(sentence)) {
    return glossClause(sentence.replace(/[，、]/g, ", "), isKept).join(" ");
  }
  // Japanese and Korean end a clause with its verb and its "not", so English order is the reverse.
  return sentence.split(/[，、]|, |(?<=[하되고리우들]고) |(?<=して)(?=[^\u3040-\u309f])/).map((
    clause,
  ) => glossClause(clause, isKept).reverse().join(" ").replace(/[\u3040-\u309f]+/g, " ")).join(
    ", ",
  );
}

/**
 * Puts the words of Chinese, Japanese, Korean, Spanish, Portuguese, French, German and Russian that
 * matter for routing into English, so that all that was learned from English briefs applies to
 * them. Code, English sentences and unknown words stay as they are.
 */
export function translate(text: string, isEnglishWord: (word: string) => boolean): string {
  return text.normalize("NFC").replace(/[。！？：；]/g, ". ").split(/(\n|[.:;?!] |[.?!]$)/)
    .map((part, i) => i % 2 ? part : translateSentence(part, isEnglishWord)).join("");
}
