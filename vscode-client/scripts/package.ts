// Assembles the extension in target/extension and packs it as target/ringsmith-VERSION.vsix.
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import { cp, readFile, rm, writeFile } from "node:fs/promises";
import { npmNotices } from "./notices";

const staging = "target/extension";
const copies = {
  "README.md": "README.md",
  "../LICENSE": "LICENSE",
  language: "language",
  "src/webview/diagram.css": "webview/diagram.css",
  "../language-server/target/ringsmith-language-server.jar": "ringsmith-language-server.jar",
};

async function main(versionFromMaven: string | undefined): Promise<void> {
  await rm(staging, { recursive: true, force: true });
  const bundling = { bundle: true, minify: true, outbase: "src", outdir: staging, metafile: true } as const;
  const bundles = [
    await build({ ...bundling, entryPoints: ["src/extension.ts"], platform: "node", external: ["vscode"] }),
    await build({ ...bundling, entryPoints: ["src/webview/diagram.ts"], platform: "browser" }),
  ];
  await writeFile(`${staging}/THIRD-PARTY-NOTICES.txt`, [
    await readFile("../language-server/target/THIRD-PARTY-NOTICES.txt", "utf8"),
    ...(await npmNotices(bundles.flatMap(({ metafile }) => Object.keys(metafile.inputs)))),
  ]);
  for (const [from, to] of Object.entries(copies)) {
    await cp(from, `${staging}/${to}`, { recursive: true });
  }

  const manifest = JSON.parse(await readFile("package.json", "utf8")) as { version: string };
  const version = versionFromMaven ?? manifest.version;
  const forDevelopers = {
    scripts: undefined,
    dependencies: undefined,
    devDependencies: undefined,
    prettier: undefined,
  };
  await writeFile(`${staging}/package.json`, JSON.stringify({ ...manifest, ...forDevelopers, version }, null, 2));
  await writeFile(`${staging}/.vscodeignore`, "");
  await createVSIX({
    cwd: staging,
    packagePath: `target/ringsmith-${version}.vsix`,
    dependencies: false,
    allowMissingRepository: true,
  });
}

main(process.argv[2]).catch((error: unknown) => {
  console.error(error);
  process.exitCode = 1;
});
