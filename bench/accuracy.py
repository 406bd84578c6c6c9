"""Cross-validates every method on a folder of tables, and times training against gradient boosting.

DIR holds tabular/NAME.csv and text/NAME.csv, which may be gzipped, label last. Row i is in fold i mod 5, and nbayes is
given no other option. If DIR/peers.csv (dataset,peer,accuracy,log_loss) exists, only the tables that it names are used,
and other tools' scores on the same folds stand beside ours.
"""

import argparse
import csv
import json
import math
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import pandas as pd
from sklearn.ensemble import HistGradientBoostingClassifier
from threadpoolctl import threadpool_limits

import report
from harness import run

METHODS = {"tabular": ["naive", "tan", "weighted"], "text": ["naive", "weighted"]}
PEERS = {
    "tabular": {"weka_tan": "Weka's TAN", "sklearn_logistic": "logistic regression", "sklearn_hist_gb": "boosting"},
    "text": {"sklearn_multinomial_nb": "MultinomialNB"},
}
REPEATS = 3


class Score(NamedTuple):
    accuracy: float = math.nan
    log_loss: float = math.nan

    def __str__(self) -> str:
        return "–" if math.isnan(self.accuracy) else f"{self.accuracy:.4f} / {self.log_loss:.3f}"


Scores = dict[str, dict[str, Score]]  # by table, then by method or peer


def read_peers(path: Path) -> Scores:
    scores: Scores = {}
    if path.exists():
        for row in csv.DictReader(path.read_text().splitlines()):
            figures = (math.nan if row[key] == "NA" else float(row[key]) for key in Score._fields)
            scores.setdefault(row["dataset"], {})[row["peer"]] = Score(*figures)
    return scores


def evaluate(binary: Path, table: Path, methods: list[str]) -> dict[str, Score]:
    options = ["--method", ",".join(methods), "--folds", "5", "--split", "interleaved", "--format", "json", "--quiet"]
    output = subprocess.run([binary, "evaluate", table, *options], stdout=subprocess.PIPE, check=True).stdout
    return {line["method"]: Score(line["accuracy"], line["log_loss"]) for line in map(json.loads, output.splitlines())}


def compare_scores(binary: Path, kind: str, tables: dict[str, Path], peers: Scores) -> None:
    titles = {method: method for method in METHODS[kind]}
    titles |= {peer: title for peer, title in PEERS[kind].items() if any(peer in known for known in peers.values())}
    rows = {}
    for name, table in tables.items():
        scores = evaluate(binary, table, METHODS[kind]) | peers.get(name, {})
        rows[name] = [scores.get(column, Score()) for column in titles]
    columns = zip(*rows.values(), strict=True)
    rows["**mean**"] = [Score(*map(statistics.fmean, zip(*column, strict=True))) for column in columns]
    report.section(kind.capitalize(), "Accuracy / log loss.")
    report.table(["table", *titles.values()], [[name, *map(str, scores)] for name, scores in rows.items()])


def time_boosting(table: Path) -> float:
    """The fit alone, on a table that is already in memory."""
    frame = pd.read_csv(table, na_values="?")
    labels = frame.pop(frame.columns[-1])
    for column in frame.select_dtypes(exclude="number"):
        frame[column] = frame[column].astype("category")
    with threadpool_limits(1):
        start = time.perf_counter()
        HistGradientBoostingClassifier(random_state=0).fit(frame, labels)
        return time.perf_counter() - start


def compare_times(binary: Path, tables: dict[str, Path]) -> None:
    rows = []
    for name, table in tables.items():
        ours = min(run([binary, "train", table, "--method", "weighted", "--threads", "1"]) for _ in range(REPEATS))
        theirs = min(time_boosting(table) for _ in range(REPEATS))
        rows.append([name, *map(report.duration, (ours, theirs)), report.ratio(theirs / ours)])
    legend = f"The best of {REPEATS} runs on one thread. Only nbayes's time includes reading and writing."
    report.section("Training time", legend)
    report.table(["table", "weighted", "boosting", "ratio"], rows)
    print(report.machine())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("--binary", type=Path, default=Path(__file__).resolve().parents[1] / "build/nbayes")
    parser.add_argument("--time", default="adult,letter", metavar="NAMES", help="default: adult,letter")
    arguments = parser.parse_args()
    binary = arguments.binary.absolute()
    if not shutil.which(binary):
        parser.error(f"{binary} is not a program; build it, or name another with --binary")

    peers = read_peers(arguments.folder / "peers.csv")
    found: dict[str, Path] = {}
    for kind in METHODS:
        tables = {path.name.split(".")[0]: path for path in sorted(arguments.folder.glob(f"{kind}/*.csv*"))}
        if tables := {name: path for name, path in tables.items() if name in peers or not peers}:
            compare_scores(binary, kind, tables, peers)
        found |= tables
    if not found:
        parser.error(f"{arguments.folder} has no table in tabular/ or text/")
    if timed := {name: found[name] for name in arguments.time.split(",") if name in found}:
        compare_times(binary, timed)
    return 0


if __name__ == "__main__":
    sys.exit(main())
