// Tokenises GML with the library that VS Code uses.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import test from "node:test";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const resolve = createRequire(import.meta.url).resolve;
await oniguruma.loadWASM(readFileSync(resolve("vscode-oniguruma/release/onig.wasm")));
const path = resolve("../vscode/gml.tmLanguage.json");
const grammar = await new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async () => textmate.parseRawGrammar(readFileSync(path, "utf8"), path),
}).loadGrammar("source.gml");

/** A line, a piece of it, and the innermost scope of that piece. */
const cases = [
  ["#event collision:obj_wall Bounce", "#event", "keyword.control.directive.gml"],
  ["#event collision:obj_wall Bounce", "collision", "entity.name.section.gml"],
  ["#event collision:obj_wall Bounce", "obj_wall", "entity.name.type.gml"],
  ["#macro Debug:SPEED 4", "SPEED", "variable.other.constant.gml"],
  ['a = $"é {f(1)}";', "f", "entity.name.function.gml"],
  ['a = s[$"{key}"];', "{key}", "string.quoted.double.gml"],
  ['a = @"\\" + b;', "b", "variable.other.gml"],
  ["a = #ff8000;", "#ff8000", "constant.numeric.gml"],
  ["a = grid[# 1, 2]; // if", "// if", "comment.line.double-slash.gml"],
  ["with (other) exit;", "with", "keyword.control.gml"],
];

for (const [line, piece, scope] of cases) {
  test(`${piece} in ${line}`, () => {
    const tokens = grammar?.tokenizeLine(line, textmate.INITIAL).tokens;
    assert.equal(tokens?.find((it) => line.slice(it.startIndex, it.endIndex) === piece)?.scopes.at(-1), scope);
  });
}
