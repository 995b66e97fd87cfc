#!/usr/bin/env python3
"""Times `gimlet lsp` on a game: diagnostics after an edit to one file, and completion after a keystroke in it."""
import argparse
import json
import statistics
import subprocess
import time
from pathlib import Path
from typing import Any

ROUNDS = 9


class Server:
    def __init__(self, gimlet: Path) -> None:
        process = subprocess.Popen([gimlet, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert process.stdin and process.stdout
        self.input, self.output = process.stdin, process.stdout

    def send(self, method: str, params: dict[str, Any], **more: int) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.input.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.input.flush()

    def milliseconds_until(self, piece: str) -> float:
        """Waits for a message that holds some text."""
        start = time.perf_counter()
        while True:
            length = int(self.output.readline().split(b":")[1])
            if piece.encode() in self.output.read(length + len("\r\n")):
                return (time.perf_counter() - start) * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", type=Path)
    parser.add_argument("file", help="a .gml file, from the game's folder")
    parser.add_argument("--gimlet", type=Path, default=Path(__file__).resolve().parents[1] / "target/release/gimlet")
    options = parser.parse_args()
    path = (options.game / options.file).resolve()
    document, text = {"uri": path.as_uri()}, path.read_text(encoding="utf-8-sig")
    server = Server(options.gimlet)

    def end_with(line: str) -> None:
        server.send("textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": f"{text}\n{line}"}]})

    server.send("initialize", {}, id=0)
    server.send("textDocument/didOpen", {"textDocument": {**document, "text": text}})
    print(f"opening: {server.milliseconds_until('publishDiagnostics'):.0f} ms")
    diagnostics, completion = [], []
    for turn in range(ROUNDS):
        end_with("dra")
        position = {"line": text.count("\n") + 1, "character": len("dra")}
        server.send("textDocument/completion", {"textDocument": document, "position": position}, id=turn + 1)
        completion.append(server.milliseconds_until('"label":"draw_text"'))
        end_with(f"not_a_function_{turn}();")
        diagnostics.append(server.milliseconds_until(f"not_a_function_{turn}"))
    print(f"diagnostics: {statistics.median(diagnostics):.0f} ms, completion: {statistics.median(completion):.0f} ms")


if __name__ == "__main__":
    main()
