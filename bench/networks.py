"""Compares nbayes with pyAgrum on exact inference and with bnlearn on structure learning.

DIR holds BIF files, such as those of the bnlearn repository. Random networks of 200 variables are added for inference.
Exits with 1 if a posterior differs from pyAgrum's by more than 1e-6.
"""

import argparse
import csv
import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyagrum as gum

import report
from harness import Command, run

HERE = Path(__file__).resolve().parent
ROWS = 20_000
TOLERANCE = 1e-6


@dataclass
class Comparison:
    binary: Path
    rscript: str
    scratch: Path
    repeats: int
    worst_difference: float = 0

    def ours(self, arguments: Command, name: str) -> tuple[Path, float]:
        """The output of an nbayes command, and its best time."""
        output = self.scratch / name
        return output, min(run([self.binary, *arguments], output) for _ in range(self.repeats))

    def random_networks(self) -> Iterator[Path]:
        for edges in (220, 235, 250):
            gum.initRandom(1)
            path = self.scratch / f"random-{edges}.bif"
            gum.saveBN(gum.BNGenerator().generate(200, edges, 3), str(path))
            yield path

    def lazy_propagation(self, network: Any, evidence: dict[str, str]) -> tuple[dict[str, list[float]], float]:
        times = []
        for _ in range(self.repeats):
            start = time.perf_counter()
            engine = gum.LazyPropagation(network)
            engine.setEvidence(evidence)
            engine.makeInference()
            tensors = {name: engine.posterior(name) for name in network.names()}
            times.append(time.perf_counter() - start)
        return {name: tensor.tolist() for name, tensor in tensors.items()}, min(times)

    def inference(self, source: Path) -> Iterator[list[str]]:
        """All marginals, with no evidence and with every tenth variable of a sampled row."""
        # pyAgrum cannot read names such as `<5`, so both tools get the file as we write it, without the original names.
        path, _ = self.ours(["show", source, "--format", "bif"], "plain.bif")
        path.write_text("".join(line for line in path.read_text().splitlines(True) if "// nbayes" not in line))
        network = gum.loadBN(str(path))
        sampled, _ = self.ours(["sample", path, "-n", "1"], "row.csv")
        row = next(csv.DictReader(sampled.read_text().splitlines()))
        for evidence in ({}, dict(list(row.items())[::10])):
            values = [f"{name}={state}" for name, state in evidence.items()]
            answer, seconds = self.ours(["query", path, *values, "--format", "json"], "answer.json")
            expected, their_seconds = self.lazy_propagation(network, evidence)
            difference = max(
                abs(ours - theirs)
                for name, posterior in json.loads(answer.read_text())["posteriors"].items()
                for ours, theirs in zip(posterior.values(), expected[name], strict=True)
            )
            self.worst_difference = max(self.worst_difference, difference)
            sizes = map(str, (network.size(), network.sizeArcs(), len(evidence)))
            times = [report.duration(seconds), report.duration(their_seconds), report.ratio(their_seconds / seconds)]
            yield [source.stem, *sizes, *times, f"{difference:.0e}"]

    def learning(self, source: Path) -> list[str]:
        rows, _ = self.ours(["sample", source, "-n", str(ROWS), "--verbatim"], "rows.csv")
        model, seconds = self.ours(["train", rows, "--method", "network"], "model.json")
        learned, _ = self.ours(["show", model, "--format", "bif"], "learned.bif")
        script: Command = [self.rscript, HERE / "bnlearn.R", rows, learned, str(self.repeats)]
        their_seconds, their_bic, bic = map(float, subprocess.check_output(script).split())
        times = [report.duration(seconds), report.duration(their_seconds), report.ratio(their_seconds / seconds)]
        return [source.stem, f"{bic:,.0f}", f"{their_bic:,.0f}", *times]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("--binary", type=Path, default=HERE.parent / "build" / "nbayes", metavar="FILE")
    parser.add_argument("--rscript", default="Rscript", metavar="FILE", help="an Rscript that has bnlearn")
    parser.add_argument("--repeats", type=int, default=5, metavar="N", help="runs to take the best of (5)")
    arguments = parser.parse_args()
    networks = sorted(arguments.folder.glob("*.bif"))
    if not networks or arguments.repeats < 1:
        parser.error("DIR must hold a .bif file, and --repeats must be at least 1")
    for program in (arguments.binary.absolute(), arguments.rscript):
        if not shutil.which(program):
            parser.error(f"{program} is not a program; see --binary and --rscript")

    with tempfile.TemporaryDirectory(prefix="nbayes-bench-") as scratch:
        comparison = Comparison(arguments.binary.absolute(), arguments.rscript, Path(scratch), arguments.repeats)
        report.section("All marginals", f"Ours is the whole process; pyAgrum {gum.__version__}'s is inference alone.")
        report.table(
            ["network", "variables", "edges", "observed", "nbayes", "LazyPropagation", "speed-up", "difference"],
            [row for path in [*networks, *comparison.random_networks()] for row in comparison.inference(path)],
        )
        report.section(f"Structure from {ROWS:,} rows", "Ours is the whole process; bnlearn's is `tabu` alone.")
        report.table(
            ["network", "our BIC", "bnlearn's BIC", "nbayes", "bnlearn", "speed-up"], map(comparison.learning, networks)
        )
    return int(comparison.worst_difference > TOLERANCE)


if __name__ == "__main__":
    sys.exit(main())
