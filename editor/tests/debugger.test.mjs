// Drives `gimlet dap` with VS Code's own test client. GIMLET is the program.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { DebugClient } from "@vscode/debugadapter-testsupport";

const gimlet = resolve(process.env.GIMLET ?? "../target/debug/gimlet");
const BAT = "objects/obj_bat.gml";
const THREAD = { threadId: 1 };

/** A copy of the test game, and a debugger for it. */
class Session {
  client = new DebugClient(gimlet, "dap", "gimlet");
  home = mkdtempSync(join(tmpdir(), "gimlet é "));
  game = join(this.home, "game");
  output = "";

  /** @param {string} file @param {string} before @param {string} after */
  edit(file, before, after) {
    const text = readFileSync(join(this.game, file), "utf8");
    assert.ok(text.includes(before), before);
    writeFileSync(join(this.game, file), text.replace(before, after));
  }

  /** @param {string} file @param {{line: number, condition?: string, logMessage?: string}[]} breakpoints */
  async breakAt(file, ...breakpoints) {
    const source = { path: join(this.game, file) };
    return (await this.client.setBreakpointsRequest({ source, breakpoints })).body.breakpoints;
  }

  /** @param {string[]} flags */
  launch(...flags) {
    const args = ["--headless", "--save-dir", join(this.home, "saves"), ...flags];
    return this.client.send("launch", { program: this.game, args });
  }

  /** Sends a request, and gives the reason for the next stop and its place.
   * @param {string} command */
  async until(command) {
    const [stopped] = await Promise.all([this.client.waitForEvent("stopped"), this.client.send(command, THREAD)]);
    const [top] = (await this.client.stackTraceRequest(THREAD)).body.stackFrames;
    return `${stopped.body.reason} ${top.source?.name}:${top.line}`;
  }

  /** Sends a request, and gives the game's exit code.
   * @param {string} command */
  async finish(command) {
    const [exited] = await Promise.all([this.client.waitForEvent("exited"), this.client.send(command, THREAD)]);
    return exited.body.exitCode;
  }

  /** @param {string} expression */
  async evaluate(expression, frameId = 1) {
    return (await this.client.evaluateRequest({ expression, frameId, context: "repl" })).body.result;
  }

  /** Opens a scope, and then each variable along a path.
   * @param {string[]} path */
  async open(...path) {
    /** @type {{name: string, value?: string, variablesReference: number}[]} */
    let items = (await this.client.scopesRequest({ frameId: 1 })).body.scopes;
    let variablesReference = 0;
    for (const name of path) {
      variablesReference = items.find((item) => item.name === name)?.variablesReference ?? assert.fail(name);
      items = (await this.client.variablesRequest({ variablesReference })).body.variables;
    }
    return { variablesReference, values: Object.fromEntries(items.map((item) => [item.name, item.value])) };
  }
}

/** @param {string} name @param {(session: Session) => Promise<void>} body */
function debugging(name, body) {
  test(name, async () => {
    const session = new Session();
    cpSync(fileURLToPath(new URL("game", import.meta.url)), session.game, { recursive: true });
    session.client.defaultTimeout = 60_000;
    session.client.on("output", (event) => (session.output += event.body.output));
    await session.client.start();
    try {
      await session.client.initializeRequest();
      await body(session);
    } finally {
      await session.client.stop();
      rmSync(session.home, { recursive: true, maxRetries: 5 });
    }
  });
}

debugging("steps through calls, `with`, callbacks and events", async (session) => {
  await session.launch();
  assert.deepEqual(await session.breakAt(BAT, { line: 13 }), [{ id: 1, verified: true, line: 15 }]);
  assert.equal(await session.until("configurationDone"), "breakpoint obj_bat.gml:15");
  await session.breakAt(BAT);
  for (const [command, place] of [
    ["next", "obj_bat.gml:16"],
    ["stepIn", "helpers.gml:6"],
    ["stepOut", "obj_bat.gml:17"],
    ["next", "obj_bat.gml:18"],
    ["next", "obj_bat.gml:20"],
    ["stepIn", "obj_bat.gml:21"],
    ["next", "obj_bat.gml:15"],
    ["next", "obj_bat.gml:16"],
    ["next", "obj_bat.gml:17"],
    ["stepOut", "obj_bat.gml:15"],
  ]) {
    assert.equal(await session.until(command), `step ${place}`);
  }
});

debugging("shows and sets variables", async (session) => {
  await session.launch("--frames", "3", "--gc-stress");
  await session.breakAt("scripts/helpers.gml", { line: 6, condition: "_amount == 2" });
  await session.until("configurationDone");
  const locals = await session.open("Locals");
  assert.deepEqual(locals.values, { _amount: "2", _result: "not set yet" });
  assert.deepEqual((await session.open("self", "wings", "feathers")).values, { "[0]": "10", "[1]": "20" });
  assert.equal((await session.open("self", "bytes")).values[0], "41 00 00 00  A...");
  assert.equal((await session.open("self")).values.x, "0");
  assert.equal((await session.open("Globals")).values.mood, "0");
  assert.equal((await session.open("Instances", "100000", "Built-in variables")).values.image_alpha, "1");
  const loot = await session.open("other", "loot");
  assert.deepEqual(loot.values, { "[| 0]": '"coin"', "[| 1]": '"gem"' });

  await session.client.setVariableRequest({ ...loot, name: "[| 1]", value: '"ke" + "y"' });
  assert.equal(await session.evaluate("loot[| 1]"), '"key"');
  await session.client.setVariableRequest({ ...locals, name: "_amount", value: "_amount + 8" });
  await session.evaluate("_amount *= 5");
  assert.equal(await session.evaluate("doubled(Mood.angry) + frames", 2), "4");
  await assert.rejects(session.evaluate("1 +"));
  await assert.rejects(session.evaluate("wings.colour"), /colour/);
  await session.breakAt(BAT, { line: 20, logMessage: "gain {_gain}" });
  assert.equal(await session.finish("continue"), 0);
  assert.equal(session.output, "frame 1\ngain 100\nframe 2\ngain 6\nframe 3\n");
});

debugging("stops once at an error that nothing catches", async (session) => {
  session.edit(BAT, "frames += 1;", 'frames += 1; try { throw "caught"; } catch (_error) {}');
  session.edit(BAT, "{frames}", "{_item.size}");
  await session.launch();
  assert.equal(await session.until("configurationDone"), "exception obj_bat.gml:21");
  assert.equal(await session.evaluate("_gain", 2), "2");
  assert.equal(await session.finish("continue"), 1);
  assert.match(session.output, /locals: _item = 1/);
});

debugging("pauses an endless loop, and the time limit waits", async (session) => {
  session.edit(BAT, "frames = 0;", "frames = 0; while (frames == 0) {}");
  await session.launch("--frames", "1", "--time-limit", "2");
  await session.breakAt(BAT, { line: 12, logMessage: "looping" });
  await Promise.all([session.client.waitForEvent("output"), session.client.configurationDoneRequest()]);
  assert.equal(await session.until("pause"), "pause obj_bat.gml:12");
  await sleep(2500);
  await session.evaluate("frames = 7");
  assert.equal(await session.finish("continue"), 0);
  assert.equal(session.output, "looping\nframe 8\n");
});

debugging("keeps breakpoints over a live reload", async (session) => {
  await session.breakAt(BAT, { line: 17, condition: "_gain < 0" }, { line: 12 });
  await session.launch("--watch");
  assert.equal(await session.until("configurationDone"), "breakpoint obj_bat.gml:12");
  session.edit(BAT, "doubled(frames)", "doubled(-1234)");
  assert.equal(await session.until("continue"), "breakpoint obj_bat.gml:17");
  assert.equal(await session.evaluate("_gain"), "-2468");
});

debugging("says why a game cannot start, and outlives wrong requests", async (session) => {
  await assert.rejects(session.client.send("nonsense"), /nonsense/);
  await assert.rejects(session.client.send("launch", { program: 7 }), /program/);
  await assert.rejects(session.client.stackTraceRequest(THREAD), /not stopped/);
  session.edit(BAT, "frames = 0;", "frames = ;");
  await assert.rejects(session.launch(), /could not start/);
  assert.match(session.output, /obj_bat.gml:12/);
});

debugging("starts a new game by its own launch.json", async (session) => {
  session.game = join(session.home, "new");
  execFileSync(gimlet, ["new", session.game], { stdio: "ignore" });
  const [configuration] = JSON.parse(readFileSync(join(session.game, ".vscode/launch.json"), "utf8")).configurations;
  const program = configuration.program.replace("${workspaceFolder}", session.game);
  await session.client.send(configuration.request, { program, args: ["--headless", "--save-dir", join(session.home, "saves")] });
  await session.breakAt("objects/obj_coin.gml", { line: 5 });
  assert.equal(await session.until("configurationDone"), "breakpoint obj_coin.gml:5");
});
