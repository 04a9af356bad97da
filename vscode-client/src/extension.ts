import * as vscode from "vscode";
import { Decoder } from "./decode";
import { DiagramPanel } from "./diagramPanel";
import { DiffPanel } from "./diffPanel";
import { generate } from "./generate";
import { JavaPreview } from "./javaPreview";
import { openDescription } from "./openDescription";
import { Server, messageOf, ReportedError } from "./server";

let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const started = new Server(context.asAbsolutePath("ringsmith-language-server.jar"));
  server = started;
  const diagram = new DiagramPanel(started, context.extensionUri);
  const preview = new JavaPreview(started);
  const diff = new DiffPanel(started);
  const decoder = new Decoder(started);
  context.subscriptions.push(
    diagram,
    preview,
    diff,
    decoder,
    command("showDiagram", () => {
      diagram.show();
    }),
    command("previewJava", () => preview.show()),
    command("generate", (file) => generate(started, description(file))),
    command("diffAgainstHead", (file) => diff.show(description(file))),
    command("decodeSelection", () => decoder.decodeSelection({ askForLayout: false })),
    command("decodeSelectionAs", () => decoder.decodeSelection({ askForLayout: true })),
    command("openDescription", () => openDescription(started)),
    command("restartServer", () => started.restart()),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("ringsmith.java") || change.affectsConfiguration("ringsmith.importPath")) {
        void vscode.commands.executeCommand("ringsmith.restartServer");
      }
    }),
  );
  started.ready().catch(report);
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}

/** Menus pass the file that was clicked; the palette passes nothing. */
function command(name: string, run: (file?: vscode.Uri) => Promise<void> | void): vscode.Disposable {
  return vscode.commands.registerCommand(`ringsmith.${name}`, async (argument: unknown) => {
    try {
      await run(argument instanceof vscode.Uri ? argument : undefined);
    } catch (error) {
      report(error);
    }
  });
}

function description(clicked: vscode.Uri | undefined): vscode.Uri {
  const active = vscode.window.activeTextEditor?.document;
  const uri = clicked ?? (active?.languageId === "wqe" ? active.uri : undefined);
  if (uri?.scheme !== "file") {
    throw new Error("Open a .wqe file first. A new one must be saved once.");
  }
  return uri;
}

function report(error: unknown): void {
  if (!(error instanceof ReportedError)) {
    void vscode.window.showErrorMessage(messageOf(error));
  }
}
