import assert from "node:assert/strict";
import * as fc from "fast-check";
import { hookCommand, withEdits, writtenAs } from "./hook_command.ts";

const WINDOWS = { executable: "C:\\Users\\Ana Lu\\downshift.exe", os: "windows" };

Deno.test("hookCommand() leaves a plain path bare", () => {
  const command = hookCommand(["codex"], { executable: "/opt/bin/downshift", os: "linux" });
  assert.equal(command, "/opt/bin/downshift codex");
});

Deno.test("hookCommand() writes a Windows path that starts with no quote and has no backslash", () => {
  assert.equal(hookCommand(["codex"], WINDOWS), 'C:/Users/"Ana Lu"/downshift.exe codex');
});

Deno.test("hookCommand() uses PowerShell's call operator and doubles its quotes", () => {
  const target = { executable: "C:\\O'Hara $\\downshift.exe", os: "windows", shell: "powershell" };
  assert.equal(hookCommand(["copilot"], target), "& 'C:/O''Hara $/downshift.exe' copilot");
});

Deno.test("hookCommand() refuses a Windows path that some shell would expand", () => {
  for (const name of ["Ana %OS%", "Ana $x", "Ana`s"]) {
    const target = { executable: `C:\\${name}\\downshift.exe`, os: "windows" };
    assert.throws(() => hookCommand([], target), { name: "RangeError", message: /Ana/ });
  }
});

Deno.test({
  name: "sh reads a hostile path as one word",
  ignore: Deno.build.os === "windows",
  fn() {
    const executable = `/a b/it's "$HOME"/\`id\`;*/downshift`;
    const line = hookCommand(["cursor"], { executable, os: "linux" });
    const { stdout } = new Deno.Command("sh", { args: ["-c", `printf '%s\\n' ${line}`] })
      .outputSync();
    assert.equal(new TextDecoder().decode(stdout), `${executable}\ncursor\n`);
  },
});

Deno.test("writtenAs() recognises what hookCommand() wrote for an executable elsewhere", async () => {
  const folder = fc.string({ unit: fc.constantFrom(..."ab '&;(é") });
  const shell = fc.constantFrom("posix", "powershell", "windows");
  await fc.assert(
    fc.property(folder, shell, (name, shell) => {
      const line = (args, executable) => hookCommand(args, { executable, os: "linux", shell });
      const isOurs = writtenAs([line(["end", "codex"], "/bin/downshift")]);
      const moved = `/${name}/downshift`;
      return isOurs(line(["end", "codex"], moved)) && !isOurs(line(["codex"], moved));
    }),
    { seed: 1 },
  );
});

Deno.test("writtenAs() knows a renamed executable from the receipt", () => {
  const written = ["/bin/downshift codex || true"];
  const previous = { executable: "/old/ds" };
  assert.ok(writtenAs(written, { previous })("/old/ds codex || true"));
  assert.ok(!writtenAs(written)("/old/ds codex || true"));
});

Deno.test("writtenAs() claims no command for its name", () => {
  const isOurs = writtenAs(["/bin/downshift codex || true"]);
  const others = [
    "downshift codex",
    "/bin/downshift codex",
    "/bin/downshift stats || true",
    "/bin/downshift-notify.sh codex || true",
    "lint && /bin/downshift codex || true",
    "/bin/downshift codex || true; notify",
  ];
  assert.deepEqual(others.filter(isOurs), []);
});

Deno.test("the user's variables and redirections leave a command ours, and outlast a move", () => {
  const line = "/new/downshift codex || true";
  const leads = ["A=1 ", "A='b c' D= ", 'env A="$B" ', "export A=$(cat a b); ", "$env:A='1'; "];
  for (const lead of leads) {
    const from = `${lead}/old/downshift codex 2>>/tmp/log || true`;
    assert.ok(writtenAs([line])(from), from);
    assert.equal(withEdits(line, { from }), from.replace("/old/", "/new/"));
  }
});
