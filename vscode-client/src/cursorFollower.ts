import * as vscode from "vscode";
import type { Place } from "./protocol";
import { type Server, messageOf } from "./server";

const DELAY_MS = 120;

export interface LiveView<Answer> {
  ask(place: Place): Promise<Answer>;
  show(answer: Answer, place: Place): void;
  showProblem(message: string): void;
}

/** Keeps a view in step with the cursor of the description that was edited last. Only the newest answer is shown. */
export class CursorFollower<Answer> implements vscode.Disposable {
  private readonly subscriptions: vscode.Disposable[];
  private place: Place | undefined;
  private timer: NodeJS.Timeout | undefined;
  private turn = 0;

  constructor(
    private readonly server: Server,
    private readonly view: LiveView<Answer>,
  ) {
    this.subscriptions = [
      vscode.window.onDidChangeActiveTextEditor((editor) => {
        this.follow(editor);
      }),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
        this.follow(textEditor);
      }),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (isDescription(document)) {
          this.refresh();
        }
      }),
      server.onDidChange(() => {
        this.refresh();
      }),
    ];
    [...vscode.window.visibleTextEditors, vscode.window.activeTextEditor].forEach((editor) => {
      this.follow(editor);
    });
  }

  refresh(): void {
    const turn = this.cancel();
    this.timer = setTimeout(() => void this.update(turn), DELAY_MS);
  }

  dispose(): void {
    this.cancel();
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private cancel(): number {
    clearTimeout(this.timer);
    return ++this.turn;
  }

  private follow(editor: vscode.TextEditor | undefined): void {
    if (editor && isDescription(editor.document)) {
      const { line, character } = editor.selection.active;
      this.place = { textDocument: { uri: editor.document.uri.toString() }, position: { line, character } };
      this.refresh();
    }
  }

  private async update(turn: number): Promise<void> {
    const place = this.place;
    if (!place || !this.server.available) {
      this.view.showProblem(place ? "The language server is not running." : "Open a .wqe file.");
      return;
    }
    try {
      const answer = await this.view.ask(place);
      if (turn === this.turn) {
        this.view.show(answer, place);
      }
    } catch (error) {
      if (turn === this.turn) {
        this.view.showProblem(messageOf(error));
      }
    }
  }
}

function isDescription(document: vscode.TextDocument): boolean {
  return document.languageId === "wqe" && ["file", "untitled"].includes(document.uri.scheme);
}
