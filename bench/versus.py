"""The suites that set nbayes beside other tools: tables, shapes and text."""

import math
from dataclasses import dataclass
from statistics import fmean

import polars as pl

import report
from harness import JOBS, Cost, Harness
from workloads import WORKLOADS

# The peers' variances (n against n - 1) and Chinese tokens differ a little from ours, which moves a few close calls.
LEAST_AGREEMENT = 0.99


@dataclass(frozen=True)
class Rival:
    option: str  # its name in --peers
    program: str  # its name in peers.py
    title: str
    jobs: tuple[str, ...] = JOBS


POLARS = Rival("polars", "polars", "Polars")
DUCKDB = Rival("duckdb", "duckdb", "DuckDB", jobs=("train",))
SKLEARN = Rival("sklearn", "sklearn", "pandas + scikit-learn")
SKLEARN_TEXT = Rival("sklearn", "sklearn-text", "CountVectorizer + MultinomialNB")


@dataclass(frozen=True)
class Race:
    title: str
    ours: dict[str, Cost]
    theirs: dict[Rival, dict[str, Cost]]
    agreement: float  # with the rival that agrees least

    def speedup(self, rival: Rival, job: str) -> float:
        return self.theirs[rival][job].seconds / self.ours[job].seconds


def agreement(harness: Harness, rival: Rival) -> float:
    """The share of rows that got the same label from both."""
    ours, theirs = (
        pl.read_csv(harness.labels(tool), has_header=False, new_columns=["label"], raise_if_empty=False)
        for tool in ("nbayes", rival.program)
    )
    return float(ours["label"].eq_missing(theirs["label"]).sum()) / len(ours) if ours.shape == theirs.shape else 0


def race(harness: Harness, name: str, rivals: list[Rival]) -> Race:
    data = harness.workload(name)
    ours = harness.ours(data)
    theirs = {rival: harness.theirs(rival.program, data, rival.jobs) for rival in rivals}
    shares = []
    for rival, costs in theirs.items():
        if math.isfinite(ours["predict"].seconds + costs.get("predict", Cost()).seconds):
            shares.append(agreement(harness, rival))
            if shares[-1] < LEAST_AGREEMENT:
                harness.fail(f"{name}: only {shares[-1]:.3%} of the labels agree with {rival.title}")
    return Race(f"{WORKLOADS[name].title} ({report.size(data)})", ours, theirs, min(shares, default=math.nan))


def print_races(races: list[Race], job: str, rivals: list[Rival]) -> None:
    header, means = [f"`{'predict --labels' if job == 'predict' else job}`", "nbayes"], ["geometric mean", ""]
    rows = [[each.title, report.cost(each.ours[job])] for each in races]
    for rival in rivals:
        header += [rival.title, "ratio"]
        means += ["", report.ratio(math.exp(fmean(math.log(each.speedup(rival, job)) for each in races)))]
        for row, each in zip(rows, races, strict=True):
            row += [report.cost(each.theirs[rival][job]), report.ratio(each.speedup(rival, job))]
    if rivals and job == "predict":
        header.append("same labels")
        means.append("")
        for row, each in zip(rows, races, strict=True):
            row.append("failed" if math.isnan(each.agreement) else f"{each.agreement:.3%}")
    if rivals and len(rows) > 1:
        rows.append(means)
    report.table(header, rows)


def compare(harness: Harness, title: str, names: list[str], rivals: list[Rival]) -> None:
    report.section(title, "Time and peak memory. A ratio is the peer's time over ours.")
    rivals = [rival for rival in rivals if rival.option in harness.peers]
    races = [race(harness, name, rivals) for name in names]
    for job in JOBS:
        print_races(races, job, [rival for rival in rivals if job in rival.jobs])


def tables(harness: Harness, names: list[str]) -> None:
    compare(harness, "Tables", names, [POLARS, DUCKDB, SKLEARN])


def shapes(harness: Harness, names: list[str]) -> None:
    compare(harness, "Other shapes", names, [POLARS])


def text(harness: Harness, names: list[str]) -> None:
    compare(harness, "Text", names, [SKLEARN_TEXT])
    if "english" in names:
        data = harness.workload("english")
        message = pl.read_csv(data, n_rows=1)["text"][0]
        spent = harness.measure(
            [harness.binary, "predict", harness.model("nbayes", data), f"text={message}"], quick=True
        )
        print(f"One prediction from the English-like model, with up to 100,000 words to load: {report.cost(spent)}.\n")
