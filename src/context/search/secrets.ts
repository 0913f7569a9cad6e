import { isCode } from "./file_kind.ts";

const SECRET_FILE =
  /^\.env|\.env$|^[._](?:netrc|npmrc|pypirc|pgpass|htpasswd|git-credentials|dockercfg)$|^\.dev\.vars|^id_(?:rsa|dsa|ecdsa|ed25519)|\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|gpg|asc|ovpn|tfvars|tfstate)(?:\.(?:json|bak|backup))?$|^kubeconfig/i;
const SECRET_DATA =
  /secret|credential|passw(?:or)?d|service[-_]?account|api[-_]?key|^\.?tokens?\b/i;
const SECRET_FOLDER = /(?:^|\/)\.(?:ssh|aws|gnupg|kube|docker|azure)\//;

const KEY = new RegExp(
  [
    /PRIVATE KEY(?: BLOCK)?-----(?:[\s"'+,]|\\[rn]){1,20}(?:[A-Za-z\d+/]{20}|Proc-Type|Version)/,
    /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/,
    /\b(?:gh[pousr]_|github_pat_|glpat-|npm_|hf_|xox[abprs]-|[sr]k_live_|sk-|AIza)(?=[\w-]{0,40}\d)[\w-]{24}/,
  ].map(({ source }) => source).join("|"),
);

const ASSIGNED_SECRET =
  /(?:secret|passw(?:or)?d|pwd|token|credentials?|(?:api|access|private|secret)[-_]?key)\w{0,20}["']?(?:: ?\w+)?\s{0,20}(?::=|[:=])\s{0,4}(?:["'`][^"'`\s]{6,}["'`]|(?=[^\s(]*\d)[^\s(]{8,}\s*$)/i;
const URL_PASSWORD = /:\/\/[^\s:/@]*:[^\s/@]+@/;
const OPAQUE_VALUE = /(?=[\w+-]{0,31}\d)[A-Za-z\d+-]{32}/;

/** Tells whether a path's name marks it as secret. Code that handles secrets is not one. */
export function isSecretPath(path: string): boolean {
  const name = path.slice(path.lastIndexOf("/") + 1);
  if (SECRET_FILE.test(name) || SECRET_FOLDER.test(path)) return true;
  return !isCode(path) &&
    (SECRET_DATA.test(name) || /(?:^|\/)\.?(?:secrets|credentials)\//i.test(path));
}

/** Tells whether text holds a private key or a token in a known provider's format. */
export function holdsKey(text: string): boolean {
  return KEY.test(text);
}

/** Tells whether one line might hold a credential. It errs towards yes: the line is only not quoted. */
export function mayBeSecret(line: string): boolean {
  return ASSIGNED_SECRET.test(line) || URL_PASSWORD.test(line) || OPAQUE_VALUE.test(line);
}
