#!/usr/bin/env python3
"""Fills fuzz/corpus from the tests and the example games, and writes a dictionary for each target beside it."""

import hashlib
import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CORPUS = ROOT / "fuzz/corpus"
LARGEST_FILE = 3000
NUMBERS = "0 -1 0.5 255 65536 16777216 2147483647 -2147483648 4294967296 9223372036854775807 1e38 1e999 nan inf".split()
SIGNS = """( ) [ ] { } [@ [? [| [# [$ ; , . : ? ?? ??= = := == != <> <= >= << >> && || ^^ ++ -- += -= *= /= %= |= &= ^= ! ~
    // /* */ $" @" @' \\u \\x 0x 0b $ # #macro #region #endregion _GMLINE_ _GMFILE_ _GMFUNCTION_ nameof( argument[ argument0""".split()
KEYWORDS = """var globalvar static enum function constructor new delete if then else while do until for repeat with switch case
    default break continue exit return try catch finally throw begin end and or xor not div mod self other all noone global
    undefined NaN infinity argument_count""".split()
EVENTS = "down up mouse nudge wheel text pad connect disconnect focus on off seed date room frames key255 mb_left axislh".split()


def add(target, contents):
    (CORPUS / target).mkdir(parents=True, exist_ok=True)
    (CORPUS / target / hashlib.sha1(contents).hexdigest()).write_bytes(contents)


def add_game(files):
    """Packs a game as `unpack` in src/lib.rs expects."""
    target = next((kind for kind in ["yyp", "gmx"] if any(path.endswith(f".{kind}") for path in files)), "folder")
    add(target, b"".join(b"\n=== " + path.encode() + b"\n" + contents for path, contents in files.items()))


def small_files(folder):
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file() and not path.name.endswith("test.toml"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths if path.stat().st_size <= LARGEST_FILE}


def write_dictionary(target, words):
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in sorted(set(words)))
    (CORPUS / f"{target}.dict").write_text("".join(f'"{word}"\n' for word in escaped))


def quoted_words(*folders):
    """The keys and choices that a loader knows are the one-word strings in its source."""
    sources = (path.read_text() for folder in folders for path in (ROOT / "runtime/formats/src" / folder).glob("*.rs"))
    return [word for source in sources for word in re.findall(r'"([\w$%#]{2,40})"', source)]


def main():
    for top in ["tests", "games", "compiler/syntax/tests"]:
        for script in (ROOT / top).rglob("*.gml"):
            text = script.read_bytes()
            for piece in [text, *text.split(b"\n\n")]:
                if len(piece) <= LARGEST_FILE:
                    add("compile", piece)
                    add("run", piece)
        for recording in (ROOT / top).rglob("*.input"):
            add("input", recording.read_bytes()[:LARGEST_FILE])
    for test in (ROOT / "tests/games").rglob("*test.toml"):
        own = tomllib.loads(test.read_text()).get("files", {})
        add_game(small_files(test.parent) | {path: text.encode() for path, text in own.items()})
    for project in (ROOT / "tests").rglob("*.yyp"):
        add_game(small_files(project.parent))
    add_game({path: text for path, text in small_files(ROOT / "tests/hostile").items() if not path.startswith("scripts")})

    builtins = re.findall(r"^- `(\w+\(?)", (ROOT / "docs/builtins.md").read_text(), re.MULTILINE)
    language = SIGNS + NUMBERS + [f" {word} " for word in KEYWORDS]
    write_dictionary("compile", language)
    write_dictionary("run", language + builtins)
    write_dictionary("folder", NUMBERS + quoted_words("folder", "levels") + ["#event ", "#moment ", "[[layer]]\n"])
    yyp_words = quoted_words("yyp", "yyp/studio2")
    write_dictionary("yyp", NUMBERS + [f'"{word}":' for word in yyp_words] + yyp_words + ["null", "←"])
    write_dictionary("gmx", NUMBERS + [form.format(word) for word in quoted_words("gmx") for form in ["<{0}>1</{0}>", ' {}="1"']])
    write_dictionary("input", NUMBERS + [f"{word} " for word in EVENTS])


if __name__ == "__main__":
    main()
