import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  PublishDiagnosticsNotification,
  type PublishDiagnosticsParams,
  createProtocolConnection,
} from "vscode-languageserver-protocol/node";
import { findJava, thisMachine } from "../src/java";

const snippets = JSON.parse(readFileSync("language/snippets.json", "utf8")) as Record<string, { body: string[] }>;
const unused = new Set(Object.keys(snippets));

/** What the user gets by accepting every default, then typing `inside` at the final cursor. */
function expand(name: string, ...inside: string[]): string {
  assert.ok(unused.delete(name), name);
  const defaults = new Map([["0", inside.map((text) => `\n${text}`).join("")]]);
  return (snippets[name]?.body ?? [])
    .join("\n")
    .replace(/\$\{(\d)[:|](\w+)[^}]*\}|\$(\d)/g, (_all, defined?: string, value?: string, repeated?: string) => {
      if (defined && value) {
        defaults.set(defined, value);
      }
      return defaults.get(defined ?? repeated ?? "") ?? "";
    });
}

test("the snippets, with their defaults, make a description without errors", { timeout: 120_000 }, async (t) => {
  const members = ["Enum", "Flags", "Errors", "Map", "Context", "Receive queue"].map((name) => expand(name));
  const layouts = [
    expand("Layout"),
    `layout Control { ${expand("Word")} ${expand("Union")} }`,
    "layout Sge { addr: le64  length: le32  key: le32 }  layout Index { index: le32 }",
  ];
  const text = `${expand("Device", ...members, ...layouts)}\n${expand("Later generation")}\n`;
  assert.deepEqual([...unused], []);

  const server = spawn(await findJava("", thisMachine()), [
    "-XX:TieredStopAtLevel=1",
    "-jar",
    "target/extension/ringsmith-language-server.jar",
  ]);
  const connection = createProtocolConnection(server.stdout, server.stdin);
  t.after(() => server.kill());
  const published = new Promise<PublishDiagnosticsParams>((resolve) =>
    connection.onNotification(PublishDiagnosticsNotification.type, resolve),
  );
  connection.listen();
  await connection.sendRequest("initialize", { processId: null, rootUri: null, capabilities: {} });
  await connection.sendNotification("initialized", {});
  // The one planted error shows that the check has run.
  const textDocument = {
    uri: "untitled:snippets",
    languageId: "wqe",
    version: 1,
    text: `layout Planted size 2 { a: u8 }\n${text}`,
  };
  await connection.sendNotification("textDocument/didOpen", { textDocument });

  const errors = (await published).diagnostics.filter(({ severity }) => severity === 1);
  assert.deepEqual(
    errors.map(({ range }) => range.start.line),
    [0],
    JSON.stringify(errors, null, 1) + text,
  );
});
