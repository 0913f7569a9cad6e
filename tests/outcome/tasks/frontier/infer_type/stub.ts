export type Term = number | string | ["fn", string, Term] | ["call", Term, Term] | [
  "let",
  string,
  Term,
  Term,
];

export function inferType(_term: Term): string {
  throw new Error("Not implemented");
}
