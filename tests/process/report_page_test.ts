import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { control, ended, jsonLines, moved, START, usage } from "../support/events.ts";
import { Scratch } from "../support/scratch.ts";

const CHROMIUM = "/usr/bin/chromium";
const LONG_NAME = `<img src=x>${"x".repeat(200)}`;

/** Loads the page in a frame as wide as a phone, and writes down what it measures. */
const PROBE = `<iframe src="page.html" width="360" height="800"></iframe><script>
  onload = () => {
    const { documentElement: root, body } = frames[0].document;
    const colours = frames[0].getComputedStyle(body);
    document.body.textContent = JSON.stringify({
      overflow: root.scrollWidth - root.clientWidth,
      requests: frames[0].performance.getEntriesByType("resource").length,
      active: body.querySelectorAll("img, script").length,
      range: body.querySelector(".range").offsetWidth,
      columns: body.querySelectorAll(".columns i").length,
      shades: [colours.backgroundColor, colours.color].map((rgb) => Number(rgb.match(/\\d+/))),
    });
  };
</script>`;

async function writePage(scratch) {
  const records = Array.from({ length: 60 }, (_, index) => {
    const [call, common] = [`${index}`, {
      session_id: `${index % 7}`,
      at: START - index % 5 * 864e5,
    }];
    const decision = (index % 2 ? moved : control)(call, common);
    return [decision, ended(call, common), usage(call, { ...common, input_tokens: index * 90 })];
  });
  records.push([moved("odd", { harness: LONG_NAME, final_model: LONG_NAME })]);
  scratch.write(".downshift/events.jsonl", jsonLines(records.flat()));
  const { stdout } = await scratch.run(["report", "--html", scratch.path("page.html")]);
  assert.match(stdout, /^Wrote .*page\.html/);
}

Deno.test("the page names nothing outside itself", async () => {
  using scratch = new Scratch();
  await writePage(scratch);
  assert.match(scratch.read("page.html"), /95% interval/);
  assert.doesNotMatch(scratch.read("page.html"), /:\/\/|url\(|@import|<script/);
});

Deno.test(
  "the page fits a phone, in light and in dark",
  { ignore: !existsSync(CHROMIUM) },
  async () => {
    using scratch = new Scratch();
    await writePage(scratch);
    for (const isDark of [false, true]) {
      const { stdout } = await scratch.run([
        ...["--headless", "--no-sandbox", "--disable-gpu", "--allow-file-access-from-files"],
        ...["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"],
        `--user-data-dir=${scratch.path("browser")}`,
        `--blink-settings=preferredColorScheme=${isDark ? 0 : 1}`,
        "--dump-dom",
        `file://${scratch.write("probe.html", PROBE)}`,
      ], { program: CHROMIUM });
      const { shades: [background, text], range, ...counts } = JSON.parse(
        stdout.match(/<body>(.*)\s*<\/body>/)[1],
      );
      assert.deepEqual(counts, { overflow: 0, requests: 0, active: 0, columns: 5 });
      assert.ok(range > 50, "the interval is drawn");
      assert.ok((isDark ? text - background : background - text) > 200, `${text} on ${background}`);
    }
  },
);
