import { extensionOf } from "./file_kind.ts";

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
  /^(?:pub(?:\([^)]*\))? )?(?:(?:async|unsafe|const|default|extern(?: "\w+")?) )*(?:fn|struct|enum|trait|union|type|macro_rules!) (\w+)/,
  /^(?:pub(?:\([^)]*\))? )?(?:const|static(?: mut)?) (\w+):/,
];
const JAVA = [
  /^(?:[\w@-]+ )*(?:class|@?interface|enum|record) (\w+)/,
  /^(?!(?:return|new|throw|else|case|yield|assert)\b)[\w@<][\w@<>[\].,? ]*(?<=[\w>\]]) (\w+) ?\(/,
  /^(?:\w+ )?static final [\w<>[\].,? ]+ (\w+) =/,
];

const PATTERNS = new Map([
  ...["ts", "tsx", "mts", "cts", "js", "jsx", "mjs", "cjs", "vue", "svelte"]
    .map((extension) => [extension, SCRIPT] as const),
  ["py", PYTHON],
  ["pyi", PYTHON],
  ["go", GO],
  ["rs", RUST],
  ["java", JAVA],
]);

const KEYWORD = /^(?:if|for|while|switch|catch|with|function|constructor|extends|synchronized)$/;

/** Finds what a file's lines define, by the look of each line. Other languages have no symbols. */
export function findDefinitions(path: string, lines: string[]): Definition[] {
  const patterns = PATTERNS.get(extensionOf(path));
  if (!patterns) return [];
  const definitions: Definition[] = [];
  lines.forEach((text, line) => {
    const code = text.slice(0, LONGEST_LINE).trim();
    for (const pattern of patterns) {
      const name = pattern.exec(code)?.[1];
      if (name && !KEYWORD.test(name)) return definitions.push({ name, line });
    }
  });
  return definitions;
}
