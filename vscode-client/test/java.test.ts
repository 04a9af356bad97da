import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { findJava } from "../src/java";

const root = mkdtempSync(join(tmpdir(), "java homes "));
after(() => {
  rmSync(root, { recursive: true });
});

function fakeJdk(name: string, version: string): { home: string; bin: string; java: string } {
  const home = join(root, name);
  const bin = join(home, "bin");
  mkdirSync(bin, { recursive: true });
  const script = `#!/bin/sh\necho 'Picked up JAVA_TOOL_OPTIONS: -Xmx1g' >&2\necho 'openjdk version "${version}"' >&2\n`;
  writeFileSync(join(bin, "java"), script, { mode: 0o755 });
  return { home, bin, java: join(bin, "java") };
}

const java8 = fakeJdk("8", "1.8.0_402");
const java17 = fakeJdk("installed/17", "17.0.15");
const java21 = fakeJdk("installed/21", "21");
const java25 = fakeJdk("25.jdk/Contents/Home", "25-ea");
const bare = { env: {}, installFolders: [] };

test("the setting wins, as a home, a macOS bundle or the program itself", async () => {
  for (const setting of [java25.home, join(root, "25.jdk"), java25.java, ` ${java25.home} `]) {
    assert.equal(await findJava(setting, { ...bare, env: { JAVA_HOME: java21.home } }), java25.java);
  }
});

test("JAVA_HOME comes before PATH", async () => {
  assert.equal(await findJava("", { ...bare, env: { JAVA_HOME: java21.home, PATH: java25.bin } }), java21.java);
});

test("old versions are passed over for an installed one", async () => {
  const installFolders = [join(root, "absent"), join(root, "installed")];
  assert.equal(await findJava("", { env: { JAVA_HOME: java8.home, PATH: java17.bin }, installFolders }), java21.java);
});

test("a wrong setting is reported, not passed over", async () => {
  const machine = { ...bare, env: { JAVA_HOME: java21.home } };
  await assert.rejects(
    findJava(java17.home, machine),
    /needs Java 21 or later, but .*java is Java 17\. Correct or clear/,
  );
  await assert.rejects(findJava(root, machine), /there is no Java in .*java homes/);
});

test("the message says what was found instead", async () => {
  await assert.rejects(findJava("", { ...bare, env: { PATH: java8.bin } }), /is Java 8\. Install one/);
  await assert.rejects(findJava("", bare), /none was found.*ringsmith\.java\.home/);
});
