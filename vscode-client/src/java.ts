import { execFile } from "node:child_process";
import { readdir } from "node:fs/promises";
import { homedir } from "node:os";
import * as path from "node:path";
import { promisify } from "node:util";

const OLDEST = 21;

/** Where to look, apart from the user's setting. */
export interface Machine {
  env: NodeJS.ProcessEnv;
  /** Folders that hold one JDK in each subfolder. */
  installFolders: string[];
}

export function thisMachine(): Machine {
  const programs = process.env.ProgramFiles;
  const shared = programs
    ? ["Eclipse Adoptium", "Java", "Microsoft", "Zulu"].map((vendor) => path.join(programs, vendor))
    : ["/usr/lib/jvm", "/Library/Java/JavaVirtualMachines"];
  const own = [".sdkman/candidates/java", ".jdks", "Library/Java/JavaVirtualMachines"];
  return { env: process.env, installFolders: [...shared, ...own.map((folder) => path.join(homedir(), folder))] };
}

/** The `java` that can run the server. Otherwise throws an error that says what was found instead. */
export async function findJava(setting: string, machine: Machine): Promise<string> {
  const chosen = setting.trim().replace(/^~(?=[/\\]|$)/, () => homedir());
  const candidates = chosen ? [...executablesIn(chosen), chosen] : await candidatesOn(machine);
  let tooOld: string | undefined;
  for (const java of new Set(candidates)) {
    const version = await majorVersion(java);
    if (version !== undefined && version >= OLDEST) {
      return java;
    }
    tooOld ??= version === undefined ? undefined : `${java} is Java ${version}`;
  }
  const finding = tooOld ?? (chosen ? `there is no Java in ${chosen}` : "none was found");
  const advice = chosen
    ? "Correct or clear the setting ringsmith.java.home."
    : "Install one, or name its folder in the setting ringsmith.java.home.";
  throw new Error(`Ringsmith needs Java ${OLDEST} or later, but ${finding}. ${advice}`);
}

async function candidatesOn({ env, installFolders }: Machine): Promise<string[]> {
  const installed = await Promise.all(installFolders.map(subfolders));
  // A relative entry of PATH would run a program from the open folder.
  const onPath = (env.PATH ?? "").split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  return [
    ...(env.JAVA_HOME ? executablesIn(env.JAVA_HOME) : []),
    ...onPath.map((folder) => path.join(folder, "java")),
    ...installed.flat().flatMap(executablesIn),
  ];
}

async function subfolders(folder: string): Promise<string[]> {
  const names = await readdir(folder).catch(() => []);
  return names.sort().map((name) => path.join(folder, name));
}

function executablesIn(home: string): string[] {
  return [path.join(home, "bin", "java"), path.join(home, "Contents", "Home", "bin", "java")];
}

async function majorVersion(java: string): Promise<number | undefined> {
  try {
    const { stdout, stderr } = await promisify(execFile)(java, ["-version"], { timeout: 20_000 });
    const major = /version "(?:1\.)?(\d+)/.exec(stderr + stdout)?.[1];
    return major === undefined ? undefined : Number(major);
  } catch {
    return undefined;
  }
}
