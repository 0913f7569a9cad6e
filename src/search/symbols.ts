import { extensionOf } from "./file_kind.ts";
import { stripLiterals, type Syntax } from "./strip_literals.ts";

/** A name that a file defines. */
export interface Definition {
  name: string;
  /** Counted from 0. */
  line: number;
}

const LONGEST_LINE = 300;

// Each pattern is tried on one trimmed line, and its first group is the name.
const SCRIPT = [
  /^(?:(?:export|default|declare|abstract|async|const) )*(?:function[ *]+|(?:class|interface|enum|namespace) |type (?=[\w$]+ ?[<=]))([\w$]+)/,
  /^export (?:declare )?(?:const|let|var) ([\w$]+)/,
  /^(?:(?:const|let|var|static|readonly|public|private|protected) )*(?:[\w$]+\.)*#?([\w$]+)(?:: [^=]+)? = (?:async )?(?:function\b|<|\($|(?:\([^()]*\)(?:: [^=]+)?|[\w$]+) =>)/,
  /^(?:(?:public|private|protected|static|async|override|get|set) )*[*#]?([\w$]+)(?:<[^()]*>)?\([^()"'`]*\)(?::[^=]+)? ?\{/,
  /^(?:(?:public|private|protected|static|async|override) )+[*#]?([\w$]+)[<(]/,
];
const PYTHON = [/^(?:async def|def|class) ([\p{L}\w]+)/u, /^([A-Z][A-Z\d_]{2,})(?:: [^=]+)? = /];
const GO = [
  /^func (?:\([^)]*\) )?(\w+)[([]/,
  /^(?:type|const) (\w+)/,
  /^(\w+) +(?:struct|interface) \{/,
];
const RUST = [
  /^(?:pub(?:\([^)]*\))? )?(?:(?:async|unsafe|const|default|extern(?: "")?) )*(?:fn|struct|enum|trait|union|type|macro_rules!) (\w+)/,
  /^(?:pub(?:\([^)]*\))? )?(?:const|static(?: mut)?) (\w+):/,
];
const JAVA = [
  /^(?:[\w@-]+ )*(?:class|@?interface|enum|record) (\w+)/,
  /^(?!(?:return|new|throw|else|case|yield|assert)\b)[\w@<][\w@<>[\].,? ]*(?<=[\w>\]]) (\w+) ?\(/,
  /^(?:\w+ )?static final [\w<>[\].,? ]+ (\w+) =/,
];

const LANGUAGES: [extensions: RegExp, syntax: Syntax, patterns: RegExp[]][] = [
  [/^[cm]?ts$/, "script", SCRIPT],
  [/^(?:[cm]?js|[jt]sx)$/, "jsx", SCRIPT],
  [/^(?:vue|svelte)$/, "component", SCRIPT],
  [/^pyi?$/, "python", PYTHON],
  [/^go$/, "go", GO],
  [/^rs$/, "rust", RUST],
  [/^java$/, "java", JAVA],
];

const KEYWORD = /^(?:if|for|while|switch|catch|with|function|constructor|extends|synchronized)$/;

/**
 * Finds what a file's lines define, by the look of each once comments and literals are gone, so
 * that a name is never part of a value. Other languages have no symbols.
 */
export function findDefinitions(path: string, lines: string[]): Definition[] {
  const extension = extensionOf(path);
  const [, syntax, patterns] = LANGUAGES.find(([known]) => known.test(extension)) ?? [];
  if (!syntax || !patterns) return [];
  const definitions: Definition[] = [];
  stripLiterals(lines.join("\n"), syntax).split("\n").forEach((text, line) => {
    const code = text.slice(0, LONGEST_LINE).trim();
    for (const pattern of patterns) {
      const name = pattern.exec(code)?.[1];
      if (name && !KEYWORD.test(name)) return definitions.push({ name, line });
    }
  });
  return definitions;
}

/** Gives, for each line, the name that it defines and the definition that it is indented under. */
export function outline(path: string, lines: string[]): { defines?: string; within?: string }[] {
  const definitions = new Map(findDefinitions(path, lines).map(({ line, name }) => [line, name]));
  let scopes: { name: string; indent: number }[] = [];
  return lines.map((text, at) => {
    // A line that starts with `)`, `{` or `where` goes on with the signature above it.
    const indent = /^\s*(?:[){]|where\b)/.test(text) ? Infinity : text.search(/\S/);
    if (indent >= 0 && !isComment(text)) scopes = scopes.filter((scope) => scope.indent < indent);
    const defines = definitions.get(at);
    const within = scopes.findLast((scope) => scope.indent < indent)?.name;
    if (defines) scopes.push({ name: defines, indent });
    return { defines, within };
  });
}

/** Tells whether a line looks like a comment, in any language. */
export function isComment(line: string): boolean {
  return /^\s*(?:\/\/|\/\*|\*(?:\s|$)|#(?:\s|$))/.test(line);
}
