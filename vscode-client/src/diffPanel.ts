import * as path from "node:path";
import * as vscode from "vscode";
import type { Server } from "./server";

/** The server's page of layout changes since git's HEAD. */
export class DiffPanel implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private html = "";
  private readonly themeChanges = vscode.window.onDidChangeActiveColorTheme(() => {
    if (this.panel) {
      this.panel.webview.html = inEditorTheme(this.html);
    }
  });

  constructor(private readonly server: Server) {}

  async show(file: vscode.Uri): Promise<void> {
    if (!vscode.workspace.isTrusted) {
      throw new Error("Comparing with HEAD runs git, so it needs a trusted folder.");
    }
    const title = `${path.basename(file.fsPath)} against HEAD`;
    const { html } = await vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title }, () =>
      this.server.request("diff", { textDocument: { uri: file.toString() }, gitRef: "HEAD" }),
    );
    this.panel ??= this.createPanel();
    this.panel.title = title;
    this.html = html;
    this.panel.webview.html = inEditorTheme(html);
    this.panel.reveal();
  }

  dispose(): void {
    this.themeChanges.dispose();
    this.panel?.dispose();
  }

  private createPanel(): vscode.WebviewPanel {
    const options = { enableScripts: false, enableFindWidget: true, localResourceRoots: [] };
    const panel = vscode.window.createWebviewPanel("ringsmith.diff", "", vscode.ViewColumn.Active, options);
    panel.onDidDispose(() => (this.panel = undefined));
    return panel;
  }
}

/** The page would follow the system's theme, which need not be the editor's. */
function inEditorTheme(html: string): string {
  const { Dark, HighContrast } = vscode.ColorThemeKind;
  const dark = [Dark, HighContrast].includes(vscode.window.activeColorTheme.kind);
  return html.replace("@media (prefers-color-scheme: dark)", dark ? "@media all" : "@media not all");
}
