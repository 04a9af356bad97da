import { readFile, readdir } from "node:fs/promises";

const RULE = "=".repeat(100);

/**
 * The notice of each npm package that one of the bundled files belongs to, and of each that the extension depends on.
 * The files alone would not do: some packages come with their own dependencies bundled in.
 */
export async function npmNotices(bundledFiles: string[]): Promise<string[]> {
  const lock = JSON.parse(await readFile("package-lock.json", "utf8")) as { packages: Record<string, { dev?: true }> };
  const dependencies = Object.entries(lock.packages).flatMap(([folder, { dev }]) => (dev ? [] : folder));
  const folders = [...bundledFiles, ...dependencies].flatMap(
    (file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? [],
  );
  return Promise.all([...new Set(folders)].sort().map(noticeOf));
}

async function noticeOf(folder: string): Promise<string> {
  const read = (file: string) => readFile(`${folder}/${file}`, "utf8");
  const { name, version, license } = JSON.parse(await read("package.json")) as Record<
    "name" | "version" | "license",
    string
  >;
  const files = (await readdir(folder)).filter((file) => /^(licen[sc]e|copying|(third.?party.?)?notice)/i.test(file));
  if (files.length === 0) {
    throw new Error(`${name} has no licence file, so the extension cannot carry its notice.`);
  }
  const texts = await Promise.all(files.sort().map(read));
  const body = texts.map((text) => text.replaceAll("\r\n", "\n").trim()).join("\n\n");
  return `\n${RULE}\nThe npm package ${name} ${version}, under the licence ${license}\n${RULE}\n\n${body}\n`;
}
