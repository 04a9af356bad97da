import * as vscode from "vscode";
import type { Server } from "./server";

const TITLE = "Decode Selection";
const RESULT = vscode.Uri.from({ scheme: "ringsmith-decode", path: "/Decoded" });

/** Decodes the hex dumps in the selection of any editor, or in its whole text, into a read-only document. */
export class Decoder implements vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  private readonly provider = vscode.workspace.registerTextDocumentContentProvider(RESULT.scheme, {
    onDidChange: this.changes.event,
    provideTextDocumentContent: () => this.decoded,
  });
  private decoded = "";
  private lastDevice: string | undefined;

  constructor(private readonly server: Server) {}

  async decodeSelection({ askForLayout }: { askForLayout: boolean }): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    if (!editor) {
      throw new Error("Open a log and select a hex dump first.");
    }
    const text = editor.document.getText(editor.selection.isEmpty ? undefined : editor.selection);
    const device = await this.pickDevice();
    if (device === undefined) {
      return;
    }
    const layout = askForLayout
      ? await vscode.window.showInputBox({ title: TITLE, prompt: `A layout of ${device}` })
      : "";
    if (layout === undefined) {
      return;
    }
    this.decoded = (await this.server.request("decode", { text, device, layout: layout.trim() || undefined })).text;
    this.changes.fire(RESULT);
    await vscode.window.showTextDocument(RESULT, {
      viewColumn: vscode.ViewColumn.Beside,
      preserveFocus: true,
      selection: new vscode.Range(0, 0, 0, 0),
    });
  }

  dispose(): void {
    this.provider.dispose();
  }

  private async pickDevice(): Promise<string | undefined> {
    const devices = await this.server.request("devices", {});
    devices.sort((a, b) => Number(b === this.lastDevice) - Number(a === this.lastDevice));
    const device = await vscode.window.showQuickPick(devices, { title: TITLE, placeHolder: "Which device wrote it?" });
    this.lastDevice = device ?? this.lastDevice;
    return device;
  }
}
