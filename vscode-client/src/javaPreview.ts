import * as vscode from "vscode";
import { CursorFollower } from "./cursorFollower";
import type { Requests } from "./protocol";
import type { Server } from "./server";

const PREVIEW = vscode.Uri.from({ scheme: "ringsmith-preview", path: "/Generated.java" });

/** A read-only document with the Java for the declaration at the cursor. */
export class JavaPreview implements vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  private readonly subscriptions: vscode.Disposable[];
  private follower: CursorFollower<Requests["javaPreview"]["result"]> | undefined;
  private heading = "Generating...";
  private java = "";

  constructor(private readonly server: Server) {
    this.subscriptions = [
      vscode.workspace.registerTextDocumentContentProvider(PREVIEW.scheme, {
        onDidChange: this.changes.event,
        provideTextDocumentContent: () => `${asComment(this.heading)}\n${this.java}`,
      }),
      vscode.window.onDidChangeVisibleTextEditors(() => {
        this.followWhileVisible();
      }),
    ];
  }

  async show(): Promise<void> {
    await vscode.window.showTextDocument(PREVIEW, {
      viewColumn: vscode.ViewColumn.Beside,
      preserveFocus: true,
      preview: false,
    });
    this.followWhileVisible();
  }

  dispose(): void {
    this.follower?.dispose();
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private followWhileVisible(): void {
    if (!vscode.window.visibleTextEditors.some(({ document }) => document.uri.scheme === PREVIEW.scheme)) {
      this.follower?.dispose();
      this.follower = undefined;
      return;
    }
    this.follower ??= new CursorFollower(this.server, {
      ask: (place) => this.server.request("javaPreview", place),
      show: ({ path, text }) => {
        this.update(path, text);
      },
      // Half-typed text has errors most of the time, so the last Java stays in view.
      showProblem: (message) => {
        this.update(this.java ? `Out of date: ${message}` : message, this.java);
      },
    });
  }

  private update(heading: string, java: string): void {
    this.heading = heading;
    this.java = java;
    this.changes.fire(PREVIEW);
  }
}

function asComment(text: string): string {
  return text.trimEnd().replace(/^/gm, "// ");
}
