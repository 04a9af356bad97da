// Real VS Code, as code-server in Chromium, with the packaged extension installed.
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import * as path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Browser, type FrameLocator, type Locator, type Page, chromium } from "playwright-core";

const PATIENCE_MS = 90_000;
const QUIET_CHROMIUM = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];
const QUIET_CODE_SERVER = [
  "--disable-telemetry",
  "--disable-update-check",
  "--disable-workspace-trust",
  "--disable-proxy",
  "--disable-getting-started-override",
];
const SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
  "workbench.enableExperiments": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.colorTheme": "Default Light Modern",
  "chat.disableAIFeatures": true,
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "extensions.ignoreRecommendations": true,
  "json.schemaDownload.enable": false,
  "git.enabled": false,
  "files.autoSave": "off",
  "editor.stickyScroll.enabled": false,
  "editor.occurrencesHighlight": "off",
  "breadcrumbs.enabled": false,
  "editor.minimap.enabled": false,
};

function required(variable: string): string {
  const value = process.env[variable];
  if (!value) {
    throw new Error(`Set ${variable}, or run this test through ./build verify.`);
  }
  return value;
}

export async function eventually(check: () => Promise<void> | void): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      await check();
      return;
    } catch (error) {
      if (Date.now() > deadline) {
        throw error;
      }
      await sleep(250);
    }
  }
}

export class Workbench {
  private server: ChildProcess | undefined;
  private browser: Browser | undefined;
  page!: Page;

  constructor(private readonly home: string) {
    this.writeSettings("User", SETTINGS);
  }

  /** Replaces the settings of the server's side, which is where `ringsmith.java.home` is read. */
  configure(settings: Record<string, unknown>): void {
    this.writeSettings("Machine", settings);
  }

  private writeSettings(side: string, settings: Record<string, unknown>): void {
    const folder = path.join(this.home, "data", side);
    mkdirSync(folder, { recursive: true });
    writeFileSync(path.join(folder, "settings.json"), JSON.stringify(settings));
  }

  async start(folder: string): Promise<void> {
    const address = await this.startCodeServer();
    this.browser = await chromium.launch({
      executablePath: required("CHROMIUM"),
      args: QUIET_CHROMIUM,
      chromiumSandbox: process.getuid?.() !== 0,
    });
    this.page = await this.browser.newPage({ viewport: { width: 1400, height: 700 } });
    this.page.setDefaultTimeout(PATIENCE_MS);
    await this.page.goto(`${address}?folder=${encodeURIComponent(folder)}`);
    await this.page.locator(".explorer-item").first().waitFor();
  }

  private async startCodeServer(): Promise<string> {
    const named = required("CODE_SERVER");
    const program = named.includes(path.sep) ? path.resolve(named) : named;
    // conda-forge's launcher splits its arguments at blanks, so every path is a plain name in the working folder.
    const folders = ["--config", "config.yaml", "--user-data-dir", "data", "--extensions-dir", "extensions"];
    copyFileSync(required("VSIX"), path.join(this.home, "ringsmith.vsix"));
    const env = {
      ...process.env,
      // conda-forge's code-server needs the Node that stands beside it.
      PATH: `${path.dirname(program)}${path.delimiter}${process.env.PATH ?? ""}`,
      XDG_DATA_HOME: this.home,
      EXTENSIONS_GALLERY: "{}",
    };
    execFileSync(program, [...folders, "--install-extension", "ringsmith.vsix"], { env, cwd: this.home });
    // Its own process group, so that one signal ends the launcher, Node and the JVM.
    const server = spawn(program, [...folders, ...QUIET_CODE_SERVER, "--auth", "none", "--bind-addr", "127.0.0.1:0"], {
      env,
      cwd: this.home,
      detached: true,
    });
    this.server = server;
    let log = "";
    return new Promise((resolve, reject) => {
      server.stderr.on("data", (chunk) => (log += String(chunk)));
      server.stdout.on("data", (chunk) => {
        log += String(chunk);
        const address = /listening on (http:\S+)\s/.exec(log)?.[1];
        if (address) {
          resolve(address);
        }
      });
      server.on("exit", () => {
        reject(new Error(`code-server ended:\n${log}`));
      });
    });
  }

  async stop(): Promise<void> {
    await this.browser?.close();
    if (this.server?.pid && this.server.exitCode === null) {
      process.kill(-this.server.pid, "SIGKILL");
      await once(this.server, "exit");
    }
  }

  async command(title: string): Promise<void> {
    await this.page.keyboard.press("F1");
    await this.input.fill(`>${title}`);
    await this.confirm(title);
  }

  async open(file: string): Promise<void> {
    await this.page.getByRole("treeitem", { name: file }).dblclick();
    await this.page.locator(`.monaco-editor.focused[data-uri$="${file}"]`).waitFor();
  }

  async goTo(line: number, column: number): Promise<void> {
    await this.page.keyboard.press("Control+G");
    await this.input.fill(`:${line}:${column}`);
    await this.page.locator(".quick-input-list .monaco-list-row.focused", { hasText: `line ${line}` }).waitFor();
    await this.page.keyboard.press("Enter");
    await this.page.locator(".monaco-editor.focused").waitFor();
    await this.cursorAt(`Ln ${line},`);
  }

  async cursorAt(position: string): Promise<void> {
    await this.page.locator(".statusbar-item", { hasText: position }).waitFor();
  }

  /** Picks from the list that a command opens, which replaces the palette only after a while. */
  async pick(label: string): Promise<void> {
    await this.page.locator(".quick-input-list .label-name").getByText(label, { exact: true }).first().waitFor();
    await this.input.fill(label);
    await this.confirm(label);
  }

  /** With a key, since rows that arrive late would move under a click. */
  private async confirm(label: string): Promise<void> {
    await this.page
      .locator(".quick-input-list .monaco-list-row.focused .label-name")
      .filter({ hasText: new RegExp(`^${label.replace(/\W/g, "\\$&")}$`) })
      .waitFor();
    await this.page.keyboard.press("Enter");
  }

  get input(): Locator {
    return this.page.locator(".quick-input-box input");
  }

  /** The page of the webview that was opened last. */
  get webview(): FrameLocator {
    return this.page.locator("iframe.webview").last().contentFrame().frameLocator("#active-frame");
  }

  notification(text: string | RegExp): Locator {
    return this.page.locator(".notification-toast", { hasText: text });
  }

  async screenshot(name: string): Promise<void> {
    await this.page.mouse.move(0, 0);
    await this.page.screenshot({ path: `target/screenshots/${name}.png` });
  }
}
