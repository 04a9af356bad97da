import * as vscode from "vscode";
import type { Dump } from "./protocol";
import type { Server } from "./server";

const TITLE = "Decode Selection";
const RESULT = vscode.Uri.from({ scheme: "ringsmith-decode", path: "/Decoded" });
/** Its lines wrap. */
const LANGUAGE = "ringsmith-decoded";
const AGAIN = "ringsmith.decodeAgain";
const ANY_DEVICE = "Try the bundled devices";

/** Decodes the hex dumps in the selection of any editor, or in its whole text, into a read-only document. */
export class Decoder implements vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  private readonly provider = vscode.workspace.registerTextDocumentContentProvider(RESULT.scheme, {
    onDidChange: this.changes.event,
    provideTextDocumentContent: () => this.decoded,
  });
  private readonly lenses = vscode.languages.registerCodeLensProvider(
    { scheme: RESULT.scheme },
    { provideCodeLenses: (document) => this.advice(document) },
  );
  private readonly again = vscode.commands.registerCommand(AGAIN, (dump: Dump) => this.show(dump));
  private dump: Dump | undefined;
  private decoded = "";
  private lastDevice: string | undefined;

  constructor(private readonly server: Server) {}

  async decodeSelection({ askForLayout }: { askForLayout: boolean }): Promise<void> {
    const editor = vscode.window.activeTextEditor;
    if (!editor) {
      throw new Error("Open a log and select a hex dump first.");
    }
    const { document, selection } = editor;
    // Empty lines stand in for those above the selection, so that the report counts lines as the editor does.
    const text = selection.isEmpty
      ? document.getText()
      : "\n".repeat(selection.start.line) + document.getText(selection);
    const device = await this.pickDevice(askForLayout ? [] : [ANY_DEVICE]);
    if (device === undefined) {
      return;
    }
    const layout = askForLayout
      ? await vscode.window.showInputBox({ title: TITLE, prompt: `A layout of ${device}` })
      : "";
    if (layout === undefined) {
      return;
    }
    await this.show({ text, device: device === ANY_DEVICE ? undefined : device, layout: layout.trim() || undefined });
  }

  dispose(): void {
    vscode.Disposable.from(this.provider, this.lenses, this.again).dispose();
  }

  private async show(dump: Dump): Promise<void> {
    this.decoded = (await this.server.request("decode", dump)).text;
    this.dump = dump;
    this.changes.fire(RESULT);
    const document = await vscode.workspace.openTextDocument(RESULT);
    const shown = vscode.window.visibleTextEditors.find((editor) => editor.document === document);
    await vscode.window.showTextDocument(await vscode.languages.setTextDocumentLanguage(document, LANGUAGE), {
      viewColumn: shown?.viewColumn ?? vscode.ViewColumn.Beside,
      preserveFocus: true,
      selection: new vscode.Range(0, 0, 0, 0),
    });
  }

  /** Where the report advises an option of the command line, a link decodes the dump again with it. */
  private advice(document: vscode.TextDocument): vscode.CodeLens[] {
    return [...document.getText().matchAll(/--all\b|--word-order (le|be)\b/g)].map(
      ({ 0: option, 1: wordOrder, index }) => {
        const dump = { ...this.dump, ...(wordOrder ? { wordOrder } : { all: true }) };
        const command = { title: `Decode with ${option}`, command: AGAIN, arguments: [dump] };
        return new vscode.CodeLens(document.lineAt(document.positionAt(index)).range, command);
      },
    );
  }

  private async pickDevice(more: string[]): Promise<string | undefined> {
    const devices = [...more, ...(await this.server.request("devices", {}))];
    devices.sort((a, b) => Number(b === this.lastDevice) - Number(a === this.lastDevice));
    const device = await vscode.window.showQuickPick(devices, { title: TITLE, placeHolder: "Which device wrote it?" });
    this.lastDevice = device ?? this.lastDevice;
    return device;
  }
}
