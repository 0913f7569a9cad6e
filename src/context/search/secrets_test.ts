import assert from "node:assert/strict";
import { holdsKey, isSecretPath, mayBeSecret } from "./secrets.ts";

Deno.test("files named as secrets are secret, in any letter case", () => {
  const paths =
    ".env app/.ENV.local prod.env .npmrc id_ed25519 tls/site.pem secrets.yaml config/Credentials.json .aws/config secrets/db.txt prod.tfvars";
  for (const path of paths.split(" ")) assert.ok(isSecretPath(path), path);
});

Deno.test("code that handles secrets is not secret", () => {
  for (
    const path of ["src/secrets.ts", "credentials/load.go", "password_reset.py", "tokenizer.json"]
  ) {
    assert.ok(!isSecretPath(path), path);
  }
});

Deno.test("a private key or a provider's token marks text, and a mention of one does not", () => {
  const header = ["-----BEGIN RSA PRIVATE", "KEY-----"].join(" ");
  assert.ok(holdsKey(`${header}\r\n${"Ab1".repeat(20)}`));
  assert.ok(holdsKey(`{"key": "${header}\\n${"Ab1".repeat(20)}"}`));
  assert.ok(holdsKey(`id = AKIA${"A1".repeat(8)}`));
  assert.ok(holdsKey(`ghp_${"a1".repeat(18)}`));
  assert.ok(!holdsKey(`if (text.startsWith("${header}")) return parse(text);`));
  assert.ok(!holdsKey("process.env.npm_package_config_some_long_name"));
});

Deno.test("a line that assigns a credential may be secret, and one that only names it is not", () => {
  const secret = [
    `const apiKey: string = "tulip-garden"`,
    "db_password: tulip4garden",
    "postgres://app:tulip@db/app",
    "a1".repeat(20),
  ];
  for (const line of secret) assert.ok(mayBeSecret(line), line);
  for (
    const line of [
      "function checkPassword(password: string) {",
      "const token = readToken(request);",
    ]
  ) {
    assert.ok(!mayBeSecret(line), line);
  }
});
