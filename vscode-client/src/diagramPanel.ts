import * as vscode from "vscode";
import type { Location } from "vscode-languageclient";
import { CursorFollower } from "./cursorFollower";
import type { Diagram, Place } from "./protocol";
import type { Server } from "./server";
import type { FromPage, ToPage } from "./webview/messages";

const VIEW_TYPE = "ringsmith.diagram";

/** The bit diagram beside the editor, or the page of the queue at the cursor. */
export class DiagramPanel implements vscode.Disposable {
  private readonly assets: vscode.Uri;
  private readonly restorer: vscode.Disposable;
  private readonly choices: Record<string, string> = {};
  private panel: vscode.WebviewPanel | undefined;

  constructor(
    private readonly server: Server,
    extension: vscode.Uri,
  ) {
    this.assets = vscode.Uri.joinPath(extension, "webview");
    this.restorer = vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
      deserializeWebviewPanel: (panel) => {
        this.panel?.dispose();
        this.adopt(panel);
        return Promise.resolve();
      },
    });
  }

  show(): void {
    if (this.panel) {
      this.panel.reveal(undefined, true);
    } else {
      this.adopt(
        vscode.window.createWebviewPanel(VIEW_TYPE, "Bit Layout", {
          viewColumn: vscode.ViewColumn.Beside,
          preserveFocus: true,
        }),
      );
    }
  }

  dispose(): void {
    this.restorer.dispose();
  }

  private adopt(panel: vscode.WebviewPanel): void {
    this.panel = panel;
    const { webview } = panel;
    const post = (message: ToPage) => void webview.postMessage(message);
    const follower = new CursorFollower(this.server, {
      ask: (place) => this.contentAt(place),
      show: post,
      showProblem: (notice) => {
        post({ notice });
      },
    });
    webview.onDidReceiveMessage((message: FromPage) => {
      if (message === "ready") {
        follower.refresh();
      } else if ("choose" in message) {
        Object.assign(this.choices, message.choose);
        follower.refresh();
      } else {
        void reveal(message.open);
      }
    });
    panel.onDidDispose(() => {
      follower.dispose();
      this.panel = undefined;
    });
    webview.options = { enableScripts: true, localResourceRoots: [this.assets] };
    webview.html = this.page(webview);
  }

  private async contentAt(place: Place): Promise<ToPage> {
    const view = await this.server.request("queueView", { ...place, choices: this.choices });
    if (view) {
      return { queue: view.html };
    }
    const diagram = await this.server.request("diagram", place);
    return diagram ? drawing(diagram, place) : { notice: "This file has no layout to draw." };
  }

  private page(webview: vscode.Webview): string {
    const asset = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(this.assets, name)).toString();
    const policy = `default-src 'none'; style-src ${webview.cspSource} 'unsafe-inline'; script-src ${webview.cspSource}`;
    return `<!DOCTYPE html>
      <html lang="en">
        <head>
          <meta charset="utf-8">
          <meta http-equiv="Content-Security-Policy" content="${policy}">
          <link rel="stylesheet" href="${asset("diagram.css")}">
        </head>
        <body><script src="${asset("diagram.js")}"></script></body>
      </html>`;
  }
}

function drawing({ svg, shapes }: Diagram, { textDocument, position }: Place): ToPage {
  const atCursor = (location?: Location) =>
    location?.range.start.line === position?.line &&
    location &&
    vscode.Uri.parse(location.uri).toString() === textDocument.uri;
  return { svg, shapes: shapes.map(({ location }) => ({ location, atCursor: Boolean(atCursor(location)) })) };
}

/** Prefers the editor that shows the file already, so that the diagram stays visible. */
async function reveal({ uri, range: { start, end } }: Location): Promise<void> {
  const file = vscode.Uri.parse(uri);
  const visible = vscode.window.visibleTextEditors;
  const editor = visible.find(({ document }) => document.uri.toString() === file.toString()) ?? visible[0];
  await vscode.window.showTextDocument(file, {
    viewColumn: editor?.viewColumn ?? vscode.ViewColumn.One,
    selection: new vscode.Range(start.line, start.character, end.line, end.character),
  });
}
