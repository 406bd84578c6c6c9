"""What every suite needs: its input files, and the time and peak memory of a command."""

import math
import os
import shlex
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from workloads import WORKLOADS

Command = Sequence[str | Path]
JOBS = ("train", "predict")
NOWHERE = Path(os.devnull)
PATIENCE = 10  # seconds, after which a command is not repeated
QUICK_RUNS = 51


@dataclass(frozen=True)
class Cost:
    """A failed command costs NaN, and so does every ratio that it enters."""

    seconds: float = math.nan
    megabytes: float = math.nan


def run(command: Command, output: Path = NOWHERE, source: Command = ()) -> float:
    """Runs `source | command > output` and returns the seconds that it took."""
    with ExitStack() as stack:
        stdout = stack.enter_context(output.open("wb"))
        start = time.perf_counter()
        pipe = stack.enter_context(subprocess.Popen(source, stdout=subprocess.PIPE)).stdout if source else None
        subprocess.run(command, stdin=pipe or subprocess.DEVNULL, stdout=stdout, stderr=subprocess.PIPE, check=True)
        seconds = time.perf_counter() - start
    return seconds


@dataclass
class Harness:
    binary: Path
    cache: Path
    scratch: Path
    megabytes: float
    repeats: int
    peers: list[str]
    failures: list[str] = field(default_factory=list)

    def fail(self, message: str) -> None:
        self.failures.append(message)
        print(f"failed: {message}", file=sys.stderr)

    def workload(self, name: str) -> Path:
        path = self.cache / f"{name}-{self.megabytes:g}.csv"
        if not path.exists():
            print(f"generating {path}", file=sys.stderr)
            unfinished = path.with_suffix(".part")
            WORKLOADS[name].write(unfinished, self.megabytes)
            unfinished.rename(path)
        return path

    def measure(
        self,
        command: Command,
        output: Path = NOWHERE,
        source: Command = (),
        quick: bool = False,
        self_timed: bool = False,
    ) -> Cost:
        """The best of a few runs, or the median of many if it is `quick`. A `self_timed` command prints its seconds."""
        # Only the first run goes through GNU time, which takes a millisecond. A child of this process would count
        # the pages that it inherits from Python in its own peak.
        peak = self.scratch / "peak"
        prefix: Command = ["time", "--format=%M", f"--output={peak}"]
        times: list[float] = []
        try:
            while len(times) < (QUICK_RUNS if quick else self.repeats) and sum(times) < PATIENCE:
                seconds = run([*prefix, *command], output, source)
                times.append(float(output.read_text()) if self_timed else seconds)
                prefix = []
        except subprocess.CalledProcessError as error:
            reason = error.stderr.decode(errors="replace").strip()[-400:]
            self.fail(f"{shlex.join(map(str, command))} exited with {error.returncode}: {reason}")
            return Cost()
        return Cost(statistics.median(times) if quick else min(times), int(peak.read_text()) * 1024 / 1e6)

    def model(self, tool: str, data: Path) -> Path:
        return self.scratch / f"{data.stem}.{tool}.model"

    def labels(self, tool: str) -> Path:
        return self.scratch / f"{tool}.labels"

    def ours(self, data: Path) -> dict[str, Cost]:
        """Trains on a file with no flags, then writes its labels to a file."""
        model = self.model("nbayes", data)
        return {
            "train": self.measure([self.binary, "train", data, "-o", model]),
            "predict": self.measure([self.binary, "predict", model, data, "--labels"], self.labels("nbayes")),
        }

    def theirs(self, peer: str, data: Path, jobs: Sequence[str]) -> dict[str, Cost]:
        script: Command = [sys.executable, Path(__file__).with_name("peers.py"), peer]
        files = [data, self.model(peer, data), self.labels(peer)]
        return {job: self.measure([*script, job, *files], self.scratch / "seconds", self_timed=True) for job in jobs}
