#!/usr/bin/env python3
"""Gimlet's benchmarks. docs/performance.md says what each measures, and has the current figures."""
import argparse
import math
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
GIMLET = HERE.parent / "target/release/gimlet"
Command = Sequence[str | Path]


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_bytes: int
    output: str


def measure(command: Command, expected: Path | None = None) -> Run:
    """CPU time covers the whole process and all of its threads."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    if status or (expected and output.split() != expected.read_text().split()):
        sys.exit(f"wrong result from {' '.join(map(str, command))}: {output[:500]}")
    return Run(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024), output)


def race(commands: Sequence[Command], runs: int, expected: Path | None = None) -> list[float]:
    """The median time of each command. They take turns, so that a slow spell falls on all of them."""
    rounds = [[measure(command, expected).seconds for command in commands] for _ in range(runs)]
    return [statistics.median(times) for times in zip(*rounds)]


def against_lua(name: str, ours: Command, theirs: Command, expected: Path, runs: int) -> list[float]:
    """Prints a row, and gives the native tier's time and then the three ratios."""
    commands = [[GIMLET, "run", *ours, "--no-jit"], [GIMLET, "run", *ours], ["lua5.4", *theirs],
                ["luajit", "-joff", *theirs], ["luajit", *theirs]]
    interpreted, native, lua, luajit_off, luajit = race(commands, runs, expected)
    ratios = [interpreted / lua, interpreted / luajit_off, native / luajit]
    print(f"| {name} | {interpreted:.2f} s | {native:.2f} s | " + " | ".join(f"{r:.2f}" for r in ratios) + " |", flush=True)
    return [native, *ratios]


HEADING = ("| | Interpreter | Native | Interpreter / Lua 5.4 | Interpreter / `luajit -joff` | Native / LuaJIT |\n"
           "|---|--:|--:|--:|--:|--:|")


def scripts(runs: int) -> None:
    print(HEADING)
    rows = [against_lua(script.stem, [script], [script.with_suffix(".lua")], script.with_suffix(".out"), runs)
            for script in sorted(HERE.glob("scripts/*.gml"))]
    means = [statistics.geometric_mean(column) for column in list(zip(*rows))[1:]]
    print("| **Geometric mean** | | | " + " | ".join(f"**{mean:.2f}**" for mean in means) + " |")


def engine(runs: int) -> None:
    print(HEADING)
    growths = []
    for game in sorted(HERE.glob("engine/*")):
        small, large = (against_lua(f"{game.name}, {size}", [game, "--headless", "--room", f"rm_{size}"],
                                    [game / "twin.lua", f"rm_{size}"], game / f"rm_{size}.out", runs)[0]
                        for size in ("small", "large"))
        growths.append(f"{large / small:.1f} times in {game.name}")
    print(f"\nTen times the work costs {', '.join(growths)}.")


# Lines that Step events often have. None changes where the walkers go.
HABITS = [
    "sprite_index = spr_walker; image_speed = 1;",
    "image_blend = c_red; image_alpha = 1;",
    "depth = -y;",
    "if (random(100) > 200) fall = 0;",
    "if (alarm[0] < 0) alarm[0] = 30;",
    "if (collision_line(x, y, x + 5, y, obj_level, false, true)) fall = 0;",
]


def habits(runs: int) -> None:
    crowd, flags = HERE / "engine/crowd", ["--headless", "--room", "rm_large"]
    print("| Added to each walker's Step event | Against the game as it is |\n|---|--:|")
    for line in HABITS:
        with tempfile.TemporaryDirectory() as scratch:
            changed = shutil.copytree(crowd, Path(scratch, "crowd"))
            with (changed / "objects/obj_walker.gml").open("a") as walker:
                print(line, file=walker)
            plain, added = race([[GIMLET, "run", game, *flags] for game in (crowd, changed)], runs, crowd / "rm_large.out")
        print(f"| `{line}` | {added / plain:.2f} |", flush=True)


def garbage(_runs: int) -> None:
    run = measure([GIMLET, "run", HERE / "garbage", "--headless", "--frames", "5000"])
    frames = [[float(word) for word in line.split()] for line in run.output.splitlines()]
    pauses = sorted(microseconds / 1000 for microseconds, _ in frames)
    live = min(live_bytes for _, live_bytes in frames)
    print(f"Collecting adds at most {pauses[math.ceil(len(pauses) * 0.999) - 1]:.2f} ms to 99.9% of frames, and "
          f"{pauses[-1]:.2f} ms to the worst. Peak memory is {run.peak_bytes / live:.1f} times the {live / 2**20:.0f} MiB that is live.")


def drawing(runs: int) -> None:
    def scene(room: str, frames: int) -> Command:
        return [GIMLET, "run", HERE / "drawing", "--headless", "--render", "--frames", str(frames), "--room", room]

    small, large = race([scene("rm_small", 500), scene("rm_large", 500)], runs)
    print(f"A 1,000 x 1,000 tile map takes {large / small:.2f} times as long as only the tiles in view.")
    report = measure([*scene("rm_sprites", 3), "--profile"]).output
    print(f"50,000 sprites: {next(line for line in report.splitlines() if 'draw calls' in line)}")

    def frame_time(room: str) -> float:
        """Gimlet's own, in milliseconds: Mesa is told to draw nothing, and a short run takes the start-up away."""
        short, long = race([["env", "GALLIUM_NOOP=1", *scene(room, frames)] for frames in (20, 320)], runs)
        return (long - short) / 300 * 1000

    moving, by_depth, unseen = map(frame_time, ("rm_bunny", "rm_sorted", "rm_offscreen"))
    print(f"A frame with 50,000 moving instances takes {moving:.2f} ms. With `depth = -y` it takes {by_depth / moving:.2f} "
          f"times that, and with all of them still and out of view {unseen / moving:.2f} times.")


def physics(runs: int) -> None:
    build = ["cargo", "build", "--quiet", "--release", "--package", "gimlet-physics", "--example", "bare_boxes"]
    subprocess.run(build, cwd=HERE, check=True)
    commands: list[Command] = [[GIMLET, "run", HERE / "physics", "--headless"], [GIMLET.parent / "examples/bare_boxes"]]
    ours, bare = race(commands, runs)
    if len({measure(command).output for command in commands}) > 1:
        sys.exit("the boxes end up in different places")
    print(f"1,000 boxes with collision events take {ours:.2f} s, which is {ours / bare:.2f} times the bare library.")


def compiling(runs: int) -> None:
    """The benchmarks' own declarations, over and over under new names. Running them only declares."""
    def renamed(script: Path) -> str:
        """Each name that it declares ends in a mark, for the copy's number to replace."""
        text = script.read_text().rsplit("show_debug_message", 1)[0]
        names = "|".join(re.findall(r"^(?:function|enum|#macro) (\w+)", text, re.MULTILINE))
        return re.sub(rf"\b({names})\b", rf"\1_{script.stem}_COPY", text)

    source = "".join(map(renamed, sorted(HERE.glob("scripts/*.gml"))))
    copies = [source.replace("_COPY", f"_{copy}") for copy in range(500)]
    with tempfile.TemporaryDirectory() as folder:
        script, game = Path(folder, "large.gml"), Path(folder, "game")
        script.write_text("".join(copies))
        (game / "scripts").mkdir(parents=True)
        (game / "rooms").mkdir()
        (game / "rooms" / "rm_empty.toml").write_text("size = [64, 64]\n")
        for number, copy in enumerate(copies):
            (game / "scripts" / f"part_{number}.gml").write_text(copy)
        commands: dict[str, Command] = {
            "run, as 500 scripts": [GIMLET, "run", game, "--headless", "--frames", "1"],
            "run, as one file": [GIMLET, "run", script],
            "check, as 500 scripts": [GIMLET, "check", game],
        }
        times = race(list(commands.values()), runs)
    lines = sum(copy.count("\n") for copy in copies)
    for title, seconds in zip(commands, times):
        print(f"{title}: {lines:,} lines at {round(lines / seconds, -4):,.0f} lines a second.")


def main() -> None:
    benchmarks: dict[str, Callable[[int], None]] = {
        run.__name__: run for run in (scripts, engine, habits, garbage, drawing, physics, compiling)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(benchmarks)}; default: all")
    parser.add_argument("--runs", type=int, default=5)
    options = parser.parse_args()
    if unknown := set(options.names) - set(benchmarks):
        parser.error(f"there is no benchmark called {', '.join(sorted(unknown))}")
    for name in options.names or benchmarks:
        print(f"\n## {name}\n")
        benchmarks[name](options.runs)


if __name__ == "__main__":
    main()
