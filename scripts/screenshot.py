#!/usr/bin/env python3
"""Run a command on a terminal and draw what it prints as SVG.

With no arguments this makes docs/explain.svg from build/nbayes.
"""

import argparse
import html
import os
import pty
import re
import subprocess
import tempfile
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CELL, LINE, MARGIN = 9, 20, 20
PLAIN, FAINT = "#d8dee9", "#8691a3"
COLOURS = {2: FAINT, 31: "#f47067", 32: "#8ddb8c", 33: "#f0c05a", 34: "#6cb6ff", 35: "#dcbdfb", 36: "#56d4dd"}
FONTS = "ui-monospace, 'DejaVu Sans Mono', Menlo, Consolas, 'Noto Sans CJK SC', 'PingFang SC', monospace"

# Blocks and lines are drawn, since fonts leave gaps between them: (left, top, width, height) within a cell.
SHAPES = {
    **{block: (0, 0.1, at / 8, 0.9) for at, block in enumerate("▏▎▍▌▋▊▉█", 1)},
    **{block: (0, 1 - at / 8, 1, at / 8) for at, block in enumerate("▁▂▃▄▅▆▇", 1)},
    "▐": (0.5, 0.1, 0.5, 0.9),
    "▕": (0.875, 0.1, 0.125, 0.9),
    "─": (0, 0.5, 1, 0.05),
    "│": (0.45, 0, 0.11, 1),
}


def record(command: str, columns: int, folder: Path) -> str:
    """What a shell command prints on a colour terminal."""
    environment = {"PATH": f"{ROOT / 'build'}:{os.environ['PATH']}", "TERM": "xterm", "COLUMNS": str(columns)}
    ours, theirs = pty.openpty()
    process = subprocess.Popen(command, shell=True, cwd=folder, env=environment, stdout=theirs, stderr=theirs)
    os.close(theirs)
    printed = b""
    with suppress(OSError):  # how Linux says that the other end has closed
        while piece := os.read(ours, 1 << 16):
            printed += piece
    os.close(ours)
    if process.wait() != 0:
        raise SystemExit(printed.decode())
    return printed.decode().replace("\r\n", "\n")


def draw_line(line: str, top: int) -> Iterator[str]:
    """Each ASCII word and each other character is placed by itself, so that columns line up in any font."""
    column, code = 0, 0
    outlines: dict[str, str] = defaultdict(str)
    for escape, piece in re.findall(r"\x1b\[(\d+)m|([!-~]+|.)", line):
        if escape:
            code = int(escape)
            continue
        left, colour = MARGIN + column * CELL, COLOURS.get(code, PLAIN)
        if piece in SHAPES:
            x, y, wide, high = SHAPES[piece]
            outline = f"M{left + x * CELL:g} {top + y * LINE:g}h{wide * CELL:g}v{high * LINE:g}h{-wide * CELL:g}z"
            outlines[FAINT if piece == "─" else colour] += outline
        elif piece != " ":
            bold = ' font-weight="bold"' if code == 1 else ""
            yield f'<text x="{left}" y="{top + 15}" fill="{colour}"{bold}>{html.escape(piece)}</text>'
        column += 2 if unicodedata.east_asian_width(piece[0]) in "WF" else len(piece)
    for colour, outline in outlines.items():
        yield f'<path fill="{colour}" d="{outline}"/>'


def draw(screen: str, columns: int) -> str:
    lines = screen.rstrip().split("\n")
    width, height = columns * CELL + 2 * MARGIN, len(lines) * LINE + 2 * MARGIN
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
        f' font-family="{FONTS}" font-size="15" shape-rendering="crispEdges">',
        f'<rect width="{width}" height="{height}" rx="8" fill="#1c2128" shape-rendering="auto"/>',
    ]
    for at, line in enumerate(lines):
        parts += draw_line(line, MARGIN + at * LINE)
    return "\n".join([*parts, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", nargs="?", default="nbayes explain melon.json watermelon-test.csv")
    parser.add_argument("--columns", type=int, default=80)
    parser.add_argument("--output", type=Path, default=ROOT / "docs/explain.svg")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for table in (ROOT / "datasets").iterdir():
            (folder / table.name).symlink_to(table)
        record("nbayes train watermelon.csv -o melon.json", arguments.columns, folder)
        screen = record(arguments.command, arguments.columns, folder)
    prompt = f"\x1b[32m$\x1b[0m {arguments.command}\n"
    arguments.output.write_text(draw(prompt + screen, arguments.columns), encoding="utf-8")


if __name__ == "__main__":
    main()
