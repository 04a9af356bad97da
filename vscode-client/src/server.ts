import * as vscode from "vscode";
import { LanguageClient, State } from "vscode-languageclient/node";
import { findJava, thisMachine } from "./java";
import type { Requests } from "./protocol";

const JVM_OPTIONS = [
  // With less to inline, the optimising compiler is done after fewer edits.
  "-XX:FreqInlineSize=100",
  "-XX:InlineSmallCode=1000",
  "-XX:+UseSerialGC",
  // The JVM logs to standard output unless told otherwise, and that is the protocol's channel.
  "-Xlog:disable",
  "-Xlog:all=warning:stderr",
];

/** A failure that the user has been shown already. */
export class ReportedError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The language server. The client library restarts it after a crash. */
export class Server {
  private readonly log = vscode.window.createOutputChannel("Ringsmith", { log: true });
  private readonly files = vscode.workspace.createFileSystemWatcher("**/*.wqe");
  private readonly changes = new vscode.EventEmitter<void>();
  private client: Promise<LanguageClient> | undefined;

  /** Fires when answers may have changed for another reason than typing. */
  readonly onDidChange = this.changes.event;

  constructor(private readonly jar: string) {
    for (const event of [this.files.onDidCreate, this.files.onDidChange, this.files.onDidDelete]) {
      event(() => {
        this.changes.fire();
      });
    }
  }

  /** Starts the server, unless it runs. After a failure the next call tries again. */
  ready(): Promise<LanguageClient> {
    this.client ??= this.start().catch((error: unknown) => {
      this.client = undefined;
      throw error;
    });
    return this.client;
  }

  /** False if the last start failed. Views then wait, and do not repeat its message at every keystroke. */
  get available(): boolean {
    return this.client !== undefined;
  }

  /** An answer of the form `{error}` is thrown. */
  async request<Name extends keyof Requests>(
    name: Name,
    params: Requests[Name]["params"],
  ): Promise<Requests[Name]["result"]> {
    const client = await this.ready();
    const answer = await client.sendRequest<{ error?: string } | null>(`ringsmith/${name}`, params);
    if (answer?.error) {
      throw new Error(answer.error);
    }
    return answer as Requests[Name]["result"];
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.ready();
  }

  async stop(): Promise<void> {
    const stopping = this.client;
    this.client = undefined;
    await stopping
      ?.then((client) => client.dispose())
      .catch((error: unknown) => {
        this.log.warn(messageOf(error));
      });
  }

  private async start(): Promise<LanguageClient> {
    const java = await this.java();
    this.log.info(`Starting the language server with ${java}`);
    const client = new LanguageClient(
      "ringsmith",
      "Ringsmith",
      { command: java, args: [...JVM_OPTIONS, "-jar", this.jar] },
      {
        documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "wqe" })),
        initializationOptions: { importPath: vscode.workspace.getConfiguration("ringsmith").get("importPath", []) },
        outputChannel: this.log,
      },
    );
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Running) {
        this.changes.fire();
      }
    });
    await client.start();
    return client;
  }

  private async java(): Promise<string> {
    try {
      return await findJava(vscode.workspace.getConfiguration("ringsmith").get("java.home", ""), thisMachine());
    } catch (error) {
      void offerHelp(messageOf(error));
      throw new ReportedError(messageOf(error));
    }
  }
}

async function offerHelp(message: string): Promise<void> {
  const choice = await vscode.window.showErrorMessage(message, "Open Setting", "Download Java");
  if (choice === "Open Setting") {
    await vscode.commands.executeCommand("workbench.action.openSettings", "ringsmith.java.home");
  } else if (choice === "Download Java") {
    await vscode.env.openExternal(vscode.Uri.parse("https://adoptium.net/"));
  }
}
