import * as os from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import type { Server } from "./server";

const TARGETS = [
  { target: "java", label: "Java", description: "codecs, and post and poll loops" },
  { target: "c", label: "C", description: "a self-contained header" },
  { target: "html", label: "HTML", description: "reference pages with bit diagrams" },
];

/** Generates code for one description, after asking what kind and where. */
export async function generate(server: Server, file: vscode.Uri): Promise<void> {
  const title = `Generate from ${path.basename(file.fsPath)}`;
  const choice = await vscode.window.showQuickPick(TARGETS, { title });
  if (!choice) {
    return;
  }
  const base = vscode.workspace.getWorkspaceFolder(file)?.uri.fsPath ?? path.dirname(file.fsPath);
  const folder = await vscode.window.showInputBox({
    title,
    prompt: `Output folder, relative to ${base}`,
    value: vscode.workspace.getConfiguration("ringsmith", file).get<string>("generate.outputDirectory"),
    validateInput: (value) => (value.trim() ? undefined : "Name a folder."),
  });
  if (folder === undefined) {
    return;
  }
  const output = vscode.Uri.file(
    path.resolve(
      base,
      folder.trim().replace(/^~(?=[/\\]|$)/, () => os.homedir()),
    ),
  );
  const { files } = await vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title }, () =>
    server.request("generate", { uris: [file.toString()], outputDirectory: output.toString(), target: choice.target }),
  );
  const count = files.length === 1 ? "1 file" : `${files.length} files`;
  void vscode.window.showInformationMessage(`Generated ${count} in ${vscode.workspace.asRelativePath(output)}.`);
}
