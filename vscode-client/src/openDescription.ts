import * as vscode from "vscode";
import type { Server } from "./server";

/** Goes from the Java at the cursor to the declaration that it is generated from. */
export async function openDescription(server: Server): Promise<void> {
  const editor = vscode.window.activeTextEditor;
  if (!editor) {
    throw new Error("Open a Java file first.");
  }
  const { line, character } = editor.selection.start;
  const { location } = await server.request("javaDeclaration", {
    uri: editor.document.uri.toString(),
    text: editor.document.getText(),
    position: { line, character },
  });
  const file = vscode.Uri.parse(location.uri);
  const { start, end } = location.range;
  const showing = vscode.window.visibleTextEditors.find(({ document }) => document.uri.toString() === file.toString());
  await vscode.window.showTextDocument(file, {
    viewColumn: showing?.viewColumn ?? vscode.ViewColumn.Active,
    selection: new vscode.Range(start.line, start.character, end.line, end.character),
  });
}
