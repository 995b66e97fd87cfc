// Connects VS Code to `gimlet lsp` and `gimlet dap`, which do all the work.

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

function program(): string {
  return vscode.workspace.getConfiguration("gimlet").get("path", "gimlet");
}

/** The workspace folder of the file that is being edited, or else the first. */
function gameFolder(): vscode.WorkspaceFolder | undefined {
  const file = vscode.window.activeTextEditor?.document.uri;
  return (file && vscode.workspace.getWorkspaceFolder(file)) ?? vscode.workspace.workspaceFolders?.[0];
}

async function runInTerminal(command: "run" | "test"): Promise<void> {
  const folder = gameFolder();
  if (!folder) {
    await vscode.window.showErrorMessage("Open a game's folder first.");
    return;
  }
  await vscode.workspace.saveAll();
  const execution = new vscode.ProcessExecution(program(), [command, folder.uri.fsPath]);
  await vscode.tasks.executeTask(new vscode.Task({ type: "process" }, folder, command, "gimlet", execution));
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const client = new LanguageClient(
    "gimlet",
    "Gimlet",
    { command: program(), args: ["lsp"] },
    { documentSelector: [{ language: "gml" }, { scheme: "file", pattern: "**/*.toml" }] },
  );
  context.subscriptions.push(
    client,
    vscode.commands.registerCommand("gimlet.run", () => runInTerminal("run")),
    vscode.commands.registerCommand("gimlet.test", () => runInTerminal("test")),
    vscode.debug.registerDebugAdapterDescriptorFactory("gimlet", {
      createDebugAdapterDescriptor: (session) =>
        new vscode.DebugAdapterExecutable(program(), ["dap"], { cwd: session.workspaceFolder?.uri.fsPath }),
    }),
    // F5 in a folder with no launch.json gives an empty configuration.
    vscode.debug.registerDebugConfigurationProvider("gimlet", {
      resolveDebugConfiguration: (_folder, configuration) =>
        configuration.type
          ? configuration
          : { ...configuration, type: "gimlet", request: "launch", name: "Play", program: gameFolder()?.uri.fsPath },
    }),
  );
  await client.start();
}
