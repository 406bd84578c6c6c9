"""Figures and tables as Markdown."""

import math
import os
import platform
import re
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from pathlib import Path

from harness import Cost


def figure(value: float, unit: str) -> str:
    """Three significant digits, without an exponent."""
    if math.isnan(value):
        return "failed"
    return f"{value:,.{(value < 10) + (value < 100)}f}{unit}"


def duration(seconds: float) -> str:
    return figure(seconds * 1000, " ms") if seconds < 1 else figure(seconds, " s")


def ratio(value: float) -> str:
    return figure(value, "×")


def cost(spent: Cost) -> str:
    return "failed" if math.isnan(spent.seconds) else f"{duration(spent.seconds)}, {spent.megabytes:,.0f} MB"


def size(path: Path) -> str:
    return f"{path.stat().st_size / 1e6:,.0f} MB"


def section(title: str, legend: str) -> None:
    print(f"## {title}\n\n{legend}\n", flush=True)


def table(header: Sequence[str], rows: Iterable[Sequence[str]], text_columns: int = 1) -> None:
    """Figures are aligned to the right, after `text_columns` columns of text."""
    lines = [header, *rows]
    widths = [max(3, *map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * (width - 1) + ("-" if i < text_columns else ":") for i, width in enumerate(widths)])
    for line in lines:
        cells = (cell.ljust(widths[i]) if i < text_columns else cell.rjust(widths[i]) for i, cell in enumerate(line))
        print(f"| {' | '.join(cells)} |")
    print(flush=True)


def machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    peers = ", ".join(f"{name} {version(name)}" for name in ("Polars", "DuckDB", "pandas", "scikit-learn"))
    cores = len(os.sched_getaffinity(0))
    return f"{model[1] if model else platform.machine()}, {cores} cores, {memory:.0f} GiB, {system}.\nPeers: {peers}."
