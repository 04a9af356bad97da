import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { OnigScanner, OnigString, loadWASM } from "vscode-oniguruma";
import { Registry, parseRawGrammar } from "vscode-textmate";

const grammarFile = "language/wqe.tmLanguage.json";
const registry = new Registry({
  onigLib: loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"))).then(() => ({
    createOnigScanner: (patterns: string[]) => new OnigScanner(patterns),
    createOnigString: (text: string) => new OnigString(text),
  })),
  loadGrammar: () => Promise.resolve(parseRawGrammar(readFileSync(grammarFile, "utf8"), grammarFile)),
});

/** The pieces of a line whose innermost scope starts with the prefix. */
async function scoped(prefix: string, line: string): Promise<string[]> {
  const grammar = await registry.loadGrammar("source.wqe");
  assert.ok(grammar);
  return grammar
    .tokenizeLine(line, null)
    .tokens.filter(({ scopes }) => scopes.at(-1)?.startsWith(prefix))
    .map(({ startIndex, endIndex }) => line.slice(startIndex, endIndex));
}

test("every keyword of the language is highlighted", async () => {
  const xtext = readFileSync("../dsl/core/src/main/java/org/ringsmith/dsl/grammar/Wqe.xtext", "utf8");
  const keywords = new Set(xtext.match(/(?<=')[a-z]{2,}(?=')/g));
  assert.ok(keywords.has("layout"));
  for (const word of keywords) {
    const line = word === "key" ? "context Qp key qpn" : `${word} Name`;
    const found = [...(await scoped("keyword.control", line)), ...(await scoped("constant.language", line))];
    assert.ok(found.includes(word), word);
  }
});

test("a keyword that names a field is not one", async () => {
  assert.deepEqual(
    await scoped("keyword.control", "layout A size 8 { size: le32  map: u8 { [3:0] flags  [4] signed } }"),
    ["layout", "size"],
  );
  assert.deepEqual(await scoped("keyword.control", "write A { size = ring.size  mode = flags  key = key }"), ["write"]);
});

test("numbers, strings and comments hide what is in them", async () => {
  const line = 'BAD = 0x41 "no // \\" layout" -> general_err // union 7';
  assert.deepEqual(await scoped("constant.numeric", line), ["0x41"]);
  assert.deepEqual(await scoped("comment", line), ["// union 7"]);
  assert.deepEqual(await scoped("keyword.control", line), []);
});
