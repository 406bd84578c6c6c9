"""The suites that set nbayes beside itself: spellings, interfaces, stream and counting."""

import json
import math
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

import report
from harness import JOBS, Command, Cost, Harness, run
from workloads import WORKLOADS, iris_like, mixed


def spellings(harness: Harness, names: list[str]) -> None:
    report.section(
        "Spellings", "The mixed table, written in other ways. A ratio is time per byte over the clean file's."
    )
    files = {name: harness.workload(name) for name in ["mixed", *names]}
    costs = {name: harness.ours(data) for name, data in files.items()}

    def per_byte(name: str, job: str) -> float:
        return costs[name][job].seconds / files[name].stat().st_size

    rows = []
    for name, data in files.items():
        row = [f"{'clean' if name == 'mixed' else WORKLOADS[name].title} ({report.size(data)})"]
        for job in JOBS:
            row += [report.cost(costs[name][job]), report.ratio(per_byte(name, job) / per_byte("mixed", job))]
        rows.append(row)
    report.table(["file", "`train`", "ratio", "`predict --labels`", "ratio"], rows)


@dataclass(frozen=True)
class Use:
    title: str
    command: str
    baseline: str = ""  # the title of another use
    source: str = ""  # a command piped into it


TRAIN = "{nbayes} train {data}"
PREDICT = "{nbayes} predict {model} {data}"
METHODS = {
    "bins": "--numeric bins",
    "kernel": "--numeric kernel",
    "tan": "--method tan",
    "network": "--method network",
    "weighted": "--method weighted",
}
# In running order: a use that writes a model comes before those that read it.
USES = [
    Use("train", TRAIN + " -o {model}"),
    Use("labels", PREDICT + " --labels", "train"),
    Use("predict", PREDICT, "labels"),
    *(Use(f"predict, {form}", f"{PREDICT} --format {form}", "labels") for form in ("tsv", "json", "table")),
    Use("predict, all probabilities", PREDICT + " --probabilities", "labels"),
    Use("predict, keeping all columns", PREDICT + " --keep-all", "labels"),
    Use("show", "{nbayes} show {model}"),
    Use("explain one row", "{nbayes} explain {model} {data} --row 1", "show"),
    *(
        Use(f"explain, {form}", "{nbayes} explain {model} {data} --format " + form, "predict")
        for form in ("csv", "json")
    ),
    Use("explain, steps for one row", "{nbayes} explain {model} {data} --row 1 --steps", "show"),
    Use("evaluate, ten folds", "{nbayes} evaluate {data} --folds 10", "train"),
    Use("evaluate a model", "{nbayes} evaluate {data} --model {model}", "labels"),
    Use("update a model", TRAIN + " --update {model}", "train"),
    Use("merge two models", "{nbayes} merge {model} {model}", "show"),
    *(Use(f"train, {name}", f"{TRAIN} {flags} -o {{model}}.{name}", "train") for name, flags in METHODS.items()),
    *(Use(f"labels, {name}", f"{{nbayes}} predict {{model}}.{name} {{data}} --labels", "labels") for name in METHODS),
    Use("query the network", "{nbayes} query {model}.network", "show"),
    Use("sample as many rows", "{nbayes} sample {model}.network -n {rows}", "predict"),
    Use("train, pipe", "{nbayes} train", "train", source="cat {data}"),
    Use("labels, pipe", "{nbayes} predict {model} --labels", "labels", source="cat {data}"),
    Use("gzip -dc", "gzip -dc {gzip}"),
    Use("train, gzip", "{nbayes} train {gzip}", "gzip -dc"),
    Use("labels, gzip", "{nbayes} predict {model} {gzip} --labels", "gzip -dc"),
    Use("train, 2 threads", TRAIN + " -j 2"),
    Use("train, 1 thread", TRAIN + " -j 1", "train, 2 threads"),
    Use("labels, 2 threads", PREDICT + " --labels -j 2"),
    Use("labels, 1 thread", PREDICT + " --labels -j 1", "labels, 2 threads"),
]


def compressed(data: Path) -> Path:
    path, unfinished = data.with_suffix(".csv.gz"), data.with_suffix(".part")
    if not path.exists() or path.stat().st_mtime < data.stat().st_mtime:
        run(["gzip", "-c", data], unfinished)
        unfinished.rename(path)
    return path


def try_uses(harness: Harness, data: Path, quick: bool) -> dict[str, Cost]:
    values = {
        "nbayes": harness.binary,
        "data": data,
        "gzip": compressed(data),
        "model": harness.model("nbayes", data),
        "rows": pl.scan_csv(data).select(pl.len()).collect().item(),
    }

    def fill(command: str) -> Command:
        return [word.format_map(values) for word in command.split()]

    return {use.title: harness.measure(fill(use.command), source=fill(use.source), quick=quick) for use in USES}


def interfaces(harness: Harness, names: list[str]) -> None:
    report.section(
        "Commands, methods, routes and formats",
        "A ratio is the time over the baseline's. `labels` is `predict --labels`; output is discarded.",
    )
    small = harness.scratch / "small.csv"
    iris_like().write_csv(small)
    header, rows = ["use", "baseline"], [[use.title, use.baseline] for use in USES]
    for name in names:
        data = small if name == "small" else harness.workload("mixed")
        costs = try_uses(harness, data, quick=data == small)
        header += ["150 rows" if data == small else f"mixed ({report.size(data)})", "ratio"]
        for row, use in zip(rows, USES, strict=True):
            spent = costs[use.title]
            row += [report.cost(spent), use.baseline and report.ratio(spent.seconds / costs[use.baseline].seconds)]
    report.table(header, rows, text_columns=2)


STREAMS = {"1gb": 1e9, "10gb": 1e10}


def stream(harness: Harness, names: list[str]) -> None:
    report.section("Streams", "The same rows of the mixed table again and again through a pipe, in one run.")
    head, body, model = (harness.scratch / f"stream.{part}" for part in ("head", "body", "model"))
    table = mixed(100_000)
    table.clear().write_csv(head)
    table.write_csv(body, include_header=False)
    readers: dict[str, Command] = {
        "`train`": [harness.binary, "train", "-o", model],
        "`predict --labels`": [harness.binary, "predict", model, "--labels"],
        "`cat`, for the pipe's own cost": ["cat"],
    }
    rows = []
    for title, command in readers.items():
        for name in names:
            copies = math.ceil(STREAMS[name] / body.stat().st_size)
            gigabytes = copies * body.stat().st_size / 1e9
            spent = replace(harness, repeats=1).measure(command, source=["cat", head, *[body] * copies])
            rate = report.figure(gigabytes / spent.seconds, " GB/s")
            rows.append([title, f"{gigabytes:.0f} GB", report.cost(spent), rate])
    report.table(["command", "input", "time, peak memory", "rate"], rows)


def counting(harness: Harness, _names: list[str]) -> None:
    """Checks that a count passes 2^32 unharmed, which takes too long for a test."""
    rows_in_body, copies = 2**24, 2**8 + 1
    head, body, model = (harness.scratch / f"counting.{part}" for part in ("head", "body", "model"))
    head.write_text("x,label\nb,q\n")
    body.write_text("a,p\n" * rows_in_body)
    spent = replace(harness, repeats=1).measure([harness.binary, "train"], model, ["cat", head, *[body] * copies])
    rows = rows_in_body * copies
    learned = json.loads(model.read_text()) if math.isfinite(spent.seconds) else {}
    if learned.get("class_counts") != [rows, 1] or learned["columns"][0]["counts"] != [[rows, 0], [0, 1]]:
        return harness.fail(f"{rows} equal rows were miscounted")
    print(f"A pipe of {rows:,} equal rows, which is past 2³², is counted exactly: {report.cost(spent)}.\n")
