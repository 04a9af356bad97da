// One session in VS Code, in order: each step starts where the last one ended.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { Workbench, eventually } from "./workbench";

const home = mkdtempSync(join(tmpdir(), "ringsmith test "));
const project = join(home, "my driver");
const source = readFileSync("../examples/devices/erdma/erdma.wqe", "utf8");
const code = new Workbench(home);
let failed = false;

function lineOf(pattern: RegExp): number {
  const index = source.split("\n").findIndex((line) => pattern.test(line));
  assert.notEqual(index, -1, `erdma.wqe has no line like ${String(pattern)}`);
  return index + 1;
}

function step(name: string, body: () => Promise<void>): void {
  test(name, async () => {
    assert.ok(!failed, "an earlier step failed");
    await body().catch(async (error: unknown) => {
      failed = true;
      await code.screenshot("failure");
      throw error;
    });
  });
}

before(async () => {
  mkdirSync(project);
  writeFileSync(join(project, "erdma.wqe"), source);
  writeFileSync(join(project, "new.wqe"), "");
  writeFileSync(
    join(project, "kernel.log"),
    "[  812.004700] link up\n" +
      "[  812.004711] cqe: 00000000: 80 02 00 0a 00 00 00 07 00 0a cd 02 00 00 00 00\n" +
      "[  812.004713] cqe: 00000010: 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00\n",
  );
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"];
  for (const step of [["init"], ["add", "."], ["commit", "-m", "Start"]]) {
    execFileSync("git", [...identity, ...step], { cwd: project, stdio: "pipe" });
  }
  code.configure({ "ringsmith.java.home": project });
  await code.start(project);
});

after(async () => {
  await code.stop();
  rmSync(home, { recursive: true, maxRetries: 5 });
});

const squiggle = () => code.page.locator(".squiggly-error").first();
const redBits = () => code.webview.locator("rect.overlap").first();
const decoded = (text: RegExp) =>
  code.page.locator('.monaco-editor[data-uri$="Decoded"] .view-line', { hasText: text }).first();
const label = (name: string) => code.webview.locator("text", { hasText: new RegExp(`^${name}`) }).first();

step("without Java it says what to do, and starts once the setting is mended", async () => {
  await code.open("erdma.wqe");
  await code.notification("Ringsmith needs Java 21 or later").getByRole("button", { name: "Open Setting" }).waitFor();
  await code.command("Notifications: Clear All Notifications");
  code.configure({});
  await code.command("View: Toggle Primary Side Bar Visibility");
  await code.goTo(lineOf(/\[31:27\] +opcode/), 1);
  await code.command("Ringsmith: Show Bit Layout");
  await label("opcode").waitFor();
});

step("a click in the diagram selects the field's name", async () => {
  await label("qpn").click();
  await code.cursorAt(`Ln ${lineOf(/\[51:32\] +qpn/)},`);
  await code.cursorAt("(3 selected)");
});

step("a typed overlap gets a squiggle and red bits", async () => {
  assert.equal(await redBits().count(), 0);
  // VS Code learns of a click in a webview by polling, so the diagram's group may have become the active one.
  await code.command("View: Focus First Editor Group");
  await code.goTo(lineOf(/\[54:52\] +more_slots/), 1);
  await code.page.keyboard.press("Home");
  await code.page.keyboard.press("Shift+End");
  await code.page.keyboard.press("Delete");
  await code.page.keyboard.type("[50:48] more_slots");
  await squiggle().waitFor();
  await redBits().waitFor();
  await code.command("View: Focus Problems (Errors, Warnings, Infos)");
  await code.page.locator(".markers-panel .monaco-list-row", { hasText: "overlap" }).first().waitFor();
  await code.command("View: Focus First Editor Group");
  await code.screenshot("overlap-light");
});

step("the diagram follows a dark theme", async () => {
  const gapColour = () =>
    code.webview
      .locator("rect.gap")
      .first()
      .evaluate((gap) => getComputedStyle(gap).fill);
  // A redraw may take the element away before its style is read.
  await eventually(async () => {
    assert.equal(await gapColour(), "rgb(217, 220, 224)");
  });
  code.configure({ "workbench.colorTheme": "Default Dark Modern" });
  await eventually(async () => {
    assert.equal(await gapColour(), "rgb(60, 63, 67)");
  });
  await code.screenshot("overlap-dark");
});

step("the quick fix clears both", async () => {
  await code.goTo(lineOf(/\[54:52\] +more_slots/), 999);
  await squiggle().waitFor();
  await eventually(async () => {
    await code.page.keyboard.press("Control+.");
    await code.page.locator(".action-widget .monaco-list-row.focused", { hasText: /move/i }).waitFor({ timeout: 5000 });
  });
  await code.page.keyboard.press("Enter");
  await redBits().waitFor({ state: "detached" });
  await label("more_slots").waitFor();
  await squiggle().waitFor({ state: "detached" });
  await code.screenshot("fixed");
});

step("in a queue the view shows a request, and keeps its choices while the text changes", async () => {
  const { keyboard } = code.page;
  const marked = (value: string) => code.webview.locator("tr[data-marked] .value", { hasText: value });
  const line = lineOf(/key = rkey +addr_low/);
  await code.goTo(line, 999);
  await code.webview.getByLabel("rkey", { exact: true }).pressSequentially("0xbeef", { delay: 60 });
  await marked("0xbeef").click();
  await code.cursorAt("(3 selected)");
  await code.command("View: Focus First Editor Group");
  await code.goTo(line, 1 + (source.split("\n")[line - 1] ?? "").indexOf("  addr_low"));
  await keyboard.insertText(" &");
  await code.webview.locator("[data-keep] .value", { hasText: "0xbeef" }).waitFor();
  await keyboard.insertText(" 0xff");
  await marked("0xef").waitFor();
  await code.screenshot("request");
});

step("the Java preview follows unsaved text", async () => {
  await code.command("File: Revert File");
  await code.page.locator(".tab.dirty").waitFor({ state: "detached" });
  await code.command("View: Toggle Panel Visibility");
  await code.goTo(lineOf(/^device erdma/), 999);
  await code.command("Ringsmith: Preview Generated Java");
  await code.page.locator('.monaco-editor[data-uri$="Generated.java"]').waitFor();
  // VS Code closes the brace only if it has tokenized the line by then. Typing it is right either way.
  await code.page.keyboard.type("\nlayout Probe { value: le32 }");
  await code.page.keyboard.press("ArrowLeft");
  await code.page.locator('.monaco-editor[data-uri$="Generated.java"] .view-line', { hasText: "Probe.java" }).waitFor();
  await code.screenshot("preview");
});

step("generate writes Java", async () => {
  await code.command("Ringsmith: Generate Code");
  await code.pick("Java");
  await code.page.getByText("Output folder").waitFor();
  await code.page.keyboard.press("Enter");
  await code.notification(/Generated \d+ files in generated/).waitFor();
  assert.ok(
    readdirSync(join(project, "generated"), { recursive: true }).some((file) => String(file).endsWith("Probe.java")),
  );
});

step("generated Java leads back to its description", async () => {
  await code.page.locator('.monaco-editor[data-uri$="Generated.java"]').getByText("VALUE_OFFSET").first().click();
  await code.page.locator('.monaco-editor.focused[data-uri$="Generated.java"]').waitFor();
  await code.command("Ringsmith: Open Description");
  await code.page.locator('.monaco-editor.focused[data-uri$="erdma.wqe"]').waitFor();
  await code.cursorAt(`Ln ${lineOf(/^device erdma/) + 1}, Col 23 (5 selected)`);
});

step("the diff against HEAD shows the new layout", async () => {
  await code.command("View: Close Editors in Other Groups");
  await code.command("Ringsmith: Compare Layouts with HEAD");
  await code.webview.getByText("Probe").first().waitFor();
  assert.notEqual(
    await code.webview.locator("body").evaluate((body) => getComputedStyle(body).backgroundColor),
    "rgb(255, 255, 255)",
  );
  await code.screenshot("diff");
});

step("the open diff follows the theme", async () => {
  code.configure({});
  await eventually(async () => {
    assert.equal(
      await code.webview.locator("body").evaluate((body) => getComputedStyle(body).backgroundColor),
      "rgb(255, 255, 255)",
    );
  });
});

step("a selected dump is decoded", async () => {
  await code.command("View: Show Explorer");
  // The new folder pushes the files down when it appears.
  await code.page.getByRole("treeitem", { name: "generated" }).waitFor();
  await code.open("kernel.log");
  await code.goTo(2, 1);
  await code.page.keyboard.press("Control+Shift+End");
  await code.command("Ringsmith: Decode Selection");
  await code.pick("erdma");
  await decoded(/invalid\skey/).waitFor();
  await decoded(/line\s2/).waitFor();
  await code.screenshot("decode");
});

step("a link in the report decodes with the option that it advises", async () => {
  await code.page.keyboard.press("Control+A");
  await code.page.keyboard.insertText(
    "cqe: 00000000: 8002000a 00000007 000acd02 00000000\ncqe: 00000010: 00000000 00000000 00000000 00000000\n",
  );
  await code.command("Ringsmith: Decode Selection");
  await code.pick("erdma");
  await decoded(/Assumed/).waitFor();
  await code.screenshot("advice");
  await code.page.locator(".codelens-decoration a", { hasText: "Decode with --word-order" }).click();
  await decoded(/Assumed/).waitFor({ state: "detached" });
});

step("Enter takes a snippet at the start of a declaration, and ends the line after a new name", async () => {
  const { keyboard } = code.page;
  const suggestion = code.page.locator(".suggest-widget.visible .monaco-list-row.focused");
  const line = async (text: string) => {
    await keyboard.type(text, { delay: 60 });
    // Nothing shows that no suggestion is coming, so this waits as a person would.
    await code.page.waitForTimeout(500);
    await keyboard.press("Enter");
  };
  await code.open("new.wqe");
  await keyboard.type("enu", { delay: 60 });
  await suggestion.filter({ hasText: "Named codes" }).waitFor();
  await keyboard.press("Enter");
  await keyboard.press("Escape");
  await code.goTo(2, 999);
  await line("");
  await line("ERROR");
  await line("al");
  await keyboard.press("Control+End");
  await keyboard.insertText("\nlayout A {\n  w: le32 {\n    \n  }\n}\nresult R {\n  \n}");
  await code.goTo(9, 999);
  for (const field of ["[7:0] flags", "[8] error", "[9] ce", "[10] en"]) {
    await line(field);
  }
  await keyboard.press("Control+End");
  await keyboard.press("ArrowUp");
  await keyboard.press("End");
  await line("code: u3");
  await line("ok: bool");
  await keyboard.press("Control+S");
  await eventually(() => {
    assert.deepEqual(
      readFileSync(join(project, "new.wqe"), "utf8")
        .trim()
        .split(/\s*\n\s*/),
      [
        ...["enum Opcode {", "WRITE = 0", "ERROR", "al", "}"],
        ...["layout A {", "w: le32 {", "[7:0] flags", "[8] error", "[9] ce", "[10] en", "}", "}"],
        ...["result R {", "code: u3", "ok: bool", "}"],
      ],
    );
  });
});
