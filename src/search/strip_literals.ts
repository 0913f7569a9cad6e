// Small lexers that fail closed: from anything that they cannot follow, the rest of the file is dropped.

/** The languages whose comments and literals can be told from their code. */
export type Syntax = "script" | "jsx" | "component" | "python" | "go" | "rust" | "java";

const QUOTED = /"(?:[^"\\\n]|\\[^])*"|'(?:[^'\\\n]|\\[^])*'/;
const TRIPLE_QUOTED = /"""(?:[^\\]|\\[^])*?"""|'''(?:[^\\]|\\[^])*?'''/;
const SLASH_COMMENT = /\/\/.*|\/\*[^]*?\*\//;
const REGEX = /\/(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\//y;
/** What a value can follow, so that `/` starts a regex and `<` an element. */
const BEFORE_VALUE =
  /(?:^|[(,=:[&|?{;*%^~<]|=>|(?<![\w)\]])!|(?<!\+)\+|(?<!-)-|(?<![\w$.])(?:return|typeof|case|yield|await|else|do|in|of|void|throw|default))$/;

const sticky = (...patterns: RegExp[]) =>
  new RegExp(patterns.map(({ source }) => source).join("|"), "y");

/** Stops a lexer. */
class Lost extends Error {}

class Lexer {
  at = 0;
  code = "";
  /** The end of the code so far, without comments and trailing space. */
  last = "";

  constructor(readonly text: string) {}

  peek(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    return pattern.exec(this.text)?.[0];
  }

  /** Passes over a match, leaving a mark and its line breaks. */
  drop(pattern: RegExp, mark = '""'): string | undefined {
    const found = this.peek(pattern);
    if (!found) return undefined;
    this.at += found.length;
    this.code += mark + found.replace(/[^\n]+/g, "");
    if (mark !== " ") this.last = mark;
    return found;
  }

  /** Copies a match, or else one character. */
  keep(pattern: RegExp): string {
    const found = this.peek(pattern) ?? this.text[this.at];
    if (!found) throw new Lost();
    this.at += found.length;
    this.code += found;
    if (found.trim()) this.last = (this.last + found).trimEnd().slice(-12);
    return found;
  }
}

function lexPython(lexer: Lexer): void {
  const literal = sticky(TRIPLE_QUOTED, new RegExp(`(?!"""|''')(?:${QUOTED.source})`));
  while (lexer.at < lexer.text.length) {
    if (lexer.drop(/#.*/y, " ")) continue;
    const isTemplate = lexer.peek(/(?<=\b(?:[ft]r?|r[ft]))["']/iy);
    const found = lexer.drop(literal);
    if (!found && /^["']/.test(lexer.keep(/[^#"']+/y))) throw new Lost();
    // A field of an f-string may hold the string's own quotes.
    const fields = isTemplate && found?.replaceAll("{{", "");
    if (fields && fields.split("{").length > fields.split("}").length) throw new Lost();
  }
}

function lexCompiled(lexer: Lexer, literal: RegExp): void {
  const comment = sticky(SLASH_COMMENT);
  while (lexer.at < lexer.text.length) {
    if (lexer.drop(comment, " ") || lexer.drop(literal)) continue;
    if (/^(?:["'`]|\/\*)/.test(lexer.keep(/[^"'`/]+|\/\*/y))) throw new Lost();
  }
}

function lexRust(lexer: Lexer): void {
  const literal = /[bc]?r(#*)"[^]*?"\1|"(?:[^"\\]|\\[^])*"|'(?:[^'\\\n]|\\.[^'\n]*)'/uy;
  while (lexer.at < lexer.text.length) {
    for (let depth = lexer.drop(/\/\*/y, " ") ? 1 : 0; depth > 0;) {
      const part = lexer.drop(/[^]*?(?:\/\*|\*\/)/y, " ");
      if (!part) throw new Lost();
      depth += part.endsWith("/*") ? 1 : -1;
    }
    if (lexer.peek(/\/\*/y) || lexer.drop(/\/\/.*/y, " ") || lexer.drop(literal)) continue;
    if (lexer.keep(/[bc]?r#*"|\w+|[^\w"'/]+/y).endsWith('"')) throw new Lost();
  }
}

const SCRIPT_COMMENT = sticky(SLASH_COMMENT, /^#!.*/);
const SCRIPT_STRING = sticky(QUOTED);

function lexTemplate(lexer: Lexer, hasJsx: boolean): void {
  while (true) {
    const part = lexer.drop(/(?:[^`\\$]|\\[^]|\$(?!\{))*(?:`|\$\{)/y);
    if (!part) throw new Lost();
    if (part.endsWith("`")) return;
    lexScript(lexer, hasJsx);
  }
}

function lexElement(lexer: Lexer): void {
  let depth = 0;
  let isInTag = false;
  do {
    const part = lexer.drop(
      isInTag
        ? /"[^"]*"|'[^']*'|\/\/.*|\/\*[^]*?\*\/|\/?>|\{|[^"'/<>{]+/y
        : /<\/[^>]*>|[<{]|[^<{]+/y,
    );
    if (!part) throw new Lost();
    if (part === "{") lexScript(lexer, true);
    else if (part === "<") [depth, isInTag] = [depth + 1, true];
    else if (isInTag && part === ">") isInTag = false;
    else if (isInTag ? part === "/>" : part.startsWith("</")) [depth, isInTag] = [depth - 1, false];
  } while (depth > 0);
}

/** Reads JavaScript up to the brace that closes an embedded expression. */
function lexScript(lexer: Lexer, hasJsx: boolean): void {
  lexer.last = "";
  for (let depth = 0; depth >= 0;) {
    if (lexer.drop(SCRIPT_COMMENT, " ") || lexer.drop(SCRIPT_STRING)) continue;
    const wantsValue = lexer.peek(/[/<]/y) && BEFORE_VALUE.test(lexer.last);
    if (lexer.drop(/`/y)) lexTemplate(lexer, hasJsx);
    else if (wantsValue && hasJsx && lexer.peek(/<(?!\w+(?:,| extends |>\())[\p{L}_$>]/uy)) {
      const { at, code } = lexer;
      try {
        lexElement(lexer);
      } catch (error) {
        // It may have been no element, and what was taken for code in it may not be.
        Object.assign(lexer, { at, code });
        throw error;
      }
    } else if (!wantsValue || !lexer.drop(REGEX)) {
      // Only a parser knows whether this divides, and a wrong guess would miss what the line opens.
      if (lexer.peek(REGEX) && lexer.peek(/.*(?:`|\/\*|\\\n)/y)) throw new Lost();
      const kept = lexer.keep(/[^"'`/<{}]+|<<|\/\*/y);
      if (/^(?:["']|\/\*)/.test(kept)) throw new Lost();
      depth += Number(kept === "{") - Number(kept === "}");
    }
  }
}

/** Strips a Vue or Svelte file, of which only the scripts are code. */
function stripComponent(text: string): string {
  return text.replace(
    /(<!--[^]*?-->)|(^<script\b[^\n]*>$)([^]*?)(?=<\/script)|[^\n]/gm,
    (whole, _comment, tag, script) =>
      tag ? stripLiterals(script, "jsx") : whole.replace(/[^\n]+/g, ""),
  );
}

const LEXERS: Record<Exclude<Syntax, "component">, (lexer: Lexer) => void> = {
  script: (lexer) => lexScript(lexer, false),
  jsx: (lexer) => lexScript(lexer, true),
  python: lexPython,
  go: (lexer) => lexCompiled(lexer, sticky(QUOTED, /`[^`]*`/)),
  java: (lexer) => lexCompiled(lexer, sticky(TRIPLE_QUOTED, RegExp(`(?!""")(?:${QUOTED.source})`))),
  rust: lexRust,
};

/** Gives source text without its comments, and with `""` for each literal. Lines keep their numbers. */
export function stripLiterals(text: string, syntax: Syntax): string {
  if (syntax === "component") return stripComponent(text);
  const lexer = new Lexer(text);
  try {
    LEXERS[syntax](lexer);
  } catch (error) {
    // A RangeError is nesting too deep for the stack.
    if (!(error instanceof Lost || error instanceof RangeError)) throw error;
  }
  return lexer.code + text.slice(lexer.at).replace(/[^\n]+/g, "");
}
