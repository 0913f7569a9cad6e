/** What a file is for, which sets how likely a prompt is to be about it. */
export type FileKind = "code" | "test" | "aside" | "text";

const CODE =
  /^(?:[cm]?[jt]sx?|vue|svelte|astro|pyi?|go|rs|java|kts?|scala|groovy|swift|mm?|c|cc|cpp|cxx|h|hh|hpp|cs|fs|rb|php|dart|exs?|erl|hs|ml|clj|lua|zig|jl|r|pl|sh|sql|s?css|proto|tf)$/;
/** Read in full too, though they rank as text. */
const OTHER_SOURCE_OR_PROSE =
  /^(?:mdx?|markdown|rst|adoc|org|tex|html?|erb|ejs|hbs|twig|j2|jinja|razor|cshtml|less|sass|graphql|bash|zsh|fish|ps1|bat|cmake|gradle|nim|elm|sol|cu|vb|v|sv|vhd|f90|el|lisp|scm|rkt|cr|d|gd|pm|tcl|cljs|asm)$/;
const TEST =
  /(?:^|[/_.-])(?:tests?|specs?|testdata|fixtures?|mocks?|e2e)[/_.]|(?:^|\/)conftest\.py$|[a-z\d](?:Tests?|IT|Spec)\.\w+$/;
const ASIDE =
  /(?:^|\/)(?:examples?|docs?|bench(?:es|marks?)?|vendor|third_party|dist|generated)\/|[._](?:pb|pb2|gen|generated)\.\w+$/;
const UNREADABLE =
  /\.(?:png|jpe?g|gif|webp|ico|svg|pdf|zip|gz|tgz|xz|zst|jar|class|pyc|o|a|so|dll|dylib|exe|wasm|woff2?|ttf|otf|mp[34]|mo|po|map|lock|log|min\.\w+)$|^(?:package-lock\.json|pnpm-lock\.yaml|go\.sum)$/i;

/** Gives a path's extension in lower case, without the dot. */
export function extensionOf(path: string): string {
  return /\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? "";
}

/** Tells whether a path is that of a program's source, tests included. */
export function isCode(path: string): boolean {
  return CODE.test(extensionOf(path));
}

/** Tells source and documents from all other files, which may be configuration or data. */
export function isSourceOrProse(path: string): boolean {
  return isCode(path) || OTHER_SOURCE_OR_PROSE.test(extensionOf(path));
}

/** Sorts a path. `aside` is code beside the product: examples, benchmarks, vendored or generated. */
export function kindOf(path: string): FileKind {
  if (!isCode(path)) return "text";
  if (TEST.test(path)) return "test";
  return ASIDE.test(path) ? "aside" : "code";
}

/** Tells by its name alone that a file is binary or written by a tool, and not worth opening. */
export function isUnreadable(name: string): boolean {
  return UNREADABLE.test(name);
}
