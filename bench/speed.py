"""Times nbayes and its peers on generated tables, and prints the results as Markdown.

Exits with 1, after running everything, if a command failed or the labels disagreed.
"""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import alone
import report
import versus
from harness import PATIENCE, QUICK_RUNS, Harness
from workloads import WORKLOADS

BUILD = Path(__file__).resolve().parent.parent / "build"
PEERS = ["polars", "duckdb", "sklearn"]
SUITES: dict[str, tuple[Callable[[Harness, list[str]], None], list[str]]] = {
    "tables": (versus.tables, ["mixed", "decimals", "quoted", "wide"]),
    "spellings": (alone.spellings, ["crlf", "semicolons", "chinese-levels", "missing", "ids", "unmarked-ids"]),
    "shapes": (
        versus.shapes,
        ["classes", "levels", "categories", "long-floats", "exponents", "long-cells", "narrow", "flags"],
    ),
    "text": (versus.text, ["english", "chinese"]),
    "interfaces": (alone.interfaces, ["small", "large"]),
    "stream": (alone.stream, list(alone.STREAMS)),
    "counting": (alone.counting, ["many-rows"]),
}


def parse_arguments() -> argparse.Namespace:
    listing = "".join(f"\n  {suite:12}{' '.join(names)}" for suite, (_, names) in SUITES.items())
    parser = argparse.ArgumentParser(
        prog="bench/run",
        description=__doc__,
        epilog=f"suites and their workloads:{listing}\n\nexample: bench/run tables english --peers polars",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help="suites or single workloads (default: all)")
    add("--data", type=Path, default=BUILD / "bench-data", metavar="DIR", help="cache of tables (build/bench-data)")
    add("--megabytes", type=float, default=250, metavar="N", help="table size (250); text gets 2/3, `classes` 1/3")
    add("--peers", default=",".join(PEERS), metavar="LIST", help="`none`, or some of %(default)s")
    add("--repeats", type=int, default=3, metavar="N", help="runs to take the best of (3)")
    add("--binary", type=Path, default=BUILD / "nbayes", metavar="FILE", help="the nbayes to time (build/nbayes)")
    add("--generate", action="store_true", help="write the tables and time nothing")
    arguments = parser.parse_args()

    arguments.peers = [] if arguments.peers == "none" else arguments.peers.split(",")
    known = set(SUITES).union(*(names for _, names in SUITES.values()))
    if unknown := (set(arguments.names) - known) | (set(arguments.peers) - set(PEERS)):
        parser.error(f"no such suite, workload or peer: {', '.join(sorted(unknown))}; --help lists them")
    if arguments.repeats < 1 or not 1 <= arguments.megabytes <= 100_000:
        parser.error("--repeats must be at least 1, and --megabytes from 1 to 100000")
    if not arguments.generate and not shutil.which(arguments.binary.absolute()):
        parser.error(f"{arguments.binary} is not a program; build it, or name another with --binary")
    if not arguments.generate and not shutil.which("time"):
        parser.error("GNU time is needed to measure memory; install the package `time`")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    picked = set(arguments.names or SUITES)
    arguments.data.mkdir(parents=True, exist_ok=True)
    if not arguments.generate:
        print(
            f"{report.machine()}\n\n"
            f"A time is the best of {arguments.repeats} runs, or for a small input the median of {QUICK_RUNS};"
            f" repeating stops after {PATIENCE} s.\n"
            "Ours is the whole process. A peer's leaves out Python's start, imports, and saving or loading its model.\n"
            "Memory is the peak resident size of the whole process.\n"
        )
    with tempfile.TemporaryDirectory(prefix="nbayes-bench-") as scratch:
        harness = Harness(
            binary=arguments.binary.absolute(),
            cache=arguments.data,
            scratch=Path(scratch),
            megabytes=arguments.megabytes,
            repeats=arguments.repeats,
            peers=arguments.peers,
        )
        for suite, (run_suite, workloads) in SUITES.items():
            names = [name for name in workloads if picked & {suite, name}]
            if arguments.generate:
                for name in filter(WORKLOADS.__contains__, names):
                    harness.workload(name)
            elif names:
                run_suite(harness, names)
    return 1 if harness.failures else 0


if __name__ == "__main__":
    sys.exit(main())
