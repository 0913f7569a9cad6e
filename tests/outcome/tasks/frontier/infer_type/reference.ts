export type Term = number | string | ["fn", string, Term] | ["call", Term, Term] | [
  "let",
  string,
  Term,
  Term,
];

type Variable = { link?: Type };
type Type = "int" | [Type, Type] | Variable;
type Scope = Map<string, () => Type>;

const isVariable = (type: Type): type is Variable => type !== "int" && !Array.isArray(type);
const resolve = (type: Type): Type => isVariable(type) && type.link ? resolve(type.link) : type;

function occurs(variable: Variable, within: Type): boolean {
  const type = resolve(within);
  return Array.isArray(type) ? type.some((part) => occurs(variable, part)) : type === variable;
}

function unify(left: Type, right: Type): void {
  const [a, b] = [resolve(left), resolve(right)];
  if (a === b) return;
  if (isVariable(a) && !occurs(a, b)) a.link = b;
  else if (isVariable(b) && !occurs(b, a)) b.link = a;
  else if (Array.isArray(a) && Array.isArray(b)) a.forEach((part, at) => unify(part, b[at]!));
  else throw new TypeError("The types do not fit");
}

function infer(term: Term, scope: Scope): Type {
  if (typeof term === "number") return "int";
  if (typeof term === "string") {
    if (!scope.has(term)) throw new TypeError(`${term} is unbound`);
    return scope.get(term)!();
  }
  const fresh: Variable = {};
  if (term[0] === "fn") return [fresh, infer(term[2], new Map(scope).set(term[1], () => fresh))];
  if (term[0] === "call") {
    unify(infer(term[1], scope), [infer(term[2], scope), fresh]);
    return fresh;
  }
  // Inferring the value again at each use is the same as generalising it.
  const instantiate = () => infer(term[2], scope);
  instantiate();
  return infer(term[3], new Map(scope).set(term[1], instantiate));
}

export function inferType(term: Term): string {
  const letters = new Map<Variable, string>();
  function show(unresolved: Type, isParameter = false): string {
    const type = resolve(unresolved);
    if (type === "int") return "int";
    if (Array.isArray(type)) {
      const text = `${show(type[0], true)} -> ${show(type[1])}`;
      return isParameter ? `(${text})` : text;
    }
    if (!letters.has(type)) letters.set(type, String.fromCharCode(97 + letters.size));
    return letters.get(type)!;
  }
  return show(infer(term, new Map()));
}
