"""Checks nbayes's numbers against scikit-learn and R's naivebayes on real tables.

DIR holds NAME.csv or NAME.csv.gz at any depth, label last. Each table is cut down to the rows and columns on which both
tools follow the same rules, and types are forced. A difference is relative, or absolute where the value is below 1.
"""

import argparse
import json
import math
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn import metrics
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import BernoulliNB, CategoricalNB, ComplementNB, GaussianNB, MultinomialNB
from sklearn.preprocessing import OrdinalEncoder

import report

HERE = Path(__file__).resolve().parent
FOLDS = 5


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@dataclass(frozen=True)
class Tools:
    binary: Path
    rscript: str
    scratch: Path

    def write(self, x: pd.DataFrame, y: pd.Series, name: str = "data") -> Path:
        path = self.scratch / f"{name}.csv"
        pd.concat([x, y], axis=1).to_csv(path, index=False)
        return path

    def predict(self, train: Path, test: Path, options: list[str]) -> list[dict[str, Any]]:
        model = self.scratch / "model.json"
        output_of(self.binary, "train", train, "-o", model, *options)
        return list(map(json.loads, output_of(self.binary, "predict", model, test, "--format", "json").splitlines()))

    def log_scores(self, x: pd.DataFrame, y: pd.Series, *options: str) -> Any:
        data = self.write(x, y)
        return matrix(self.predict(data, data, list(options)), "log_scores", sorted(set(y)))


def matrix(predictions: list[dict[str, Any]], key: str, classes: list[str]) -> Any:
    return np.array([[row[key][name] for name in classes] for row in predictions], dtype=float)


def joint(estimator: Any, x: Any, y: pd.Series) -> Any:
    return estimator.fit(x, y).predict_joint_log_proba(x)


def varying(x: pd.DataFrame) -> pd.DataFrame:
    """nbayes leaves constant columns out."""
    return x.loc[:, x.nunique() > 1]


def forced_types(x: pd.DataFrame) -> list[str]:
    numbers = x.select_dtypes("number")
    return [word for name in x for word in ("--type", f"{name}={'gaussian' if name in numbers else 'categorical'}")]


Pair = tuple[Any, Any]  # ours and theirs


def gaussian(tools: Tools, x: pd.DataFrame, y: pd.Series) -> Pair:
    x = x.loc[:, x.groupby(y).nunique().min() > 1]  # scikit-learn has no rule for a class with no spread
    ours = tools.log_scores(x, y, "--type", "*=gaussian", "--variance", "population")
    return ours, joint(GaussianNB(var_smoothing=0), x, y)


def categorical(tools: Tools, x: pd.DataFrame, y: pd.Series) -> Pair:
    x = varying(x.select_dtypes(exclude="number").dropna())
    y = y[x.index]
    ours = tools.log_scores(x, y, "--type", "*=categorical")
    return ours, joint(CategoricalNB(), OrdinalEncoder().fit_transform(x), y)


def counts(tools: Tools, x: pd.DataFrame, y: pd.Series) -> Pair:
    return tools.log_scores(x, y, "--type", "*=multinomial"), joint(MultinomialNB(), x, y)


def flags(tools: Tools, x: pd.DataFrame, y: pd.Series) -> Pair:
    x = x[varying(x > 0).columns]
    return tools.log_scores(x, y, "--type", "*=bernoulli", "--binarize", "0"), joint(BernoulliNB(binarize=0), x, y)


def words(model: str, estimator: Any, tools: Tools, x: pd.DataFrame, y: pd.Series) -> Pair:
    text = x.iloc[:, 0].str.lower().str.findall("[a-z0-9]+").str.join(" ")  # leaves one way to cut it into words
    text = text[text.str.len() > 0]
    y = y[text.index]
    ours = tools.log_scores(text.to_frame(), y, "--type", "*=text", "--text-model", model)
    if model == "complement":
        ours += math.log(y.nunique())  # our prior is uniform; ComplementNB has none
    return ours, joint(estimator(), CountVectorizer(analyzer=str.split).fit_transform(text), y)


def r_probabilities(tools: Tools, x: pd.DataFrame, y: pd.Series) -> Pair:
    data, output, classes = tools.write(x, y), tools.scratch / "r.csv", sorted(set(y))
    output_of(tools.rscript, HERE / "naivebayes.R", data, output)
    ours = matrix(tools.predict(data, data, forced_types(x)), "probabilities", classes)
    return ours, pd.read_csv(output)[classes].to_numpy()


def evaluation(tools: Tools, x: pd.DataFrame, y: pd.Series) -> Pair:
    types, classes = forced_types(x), sorted(set(y))
    options = ["--split", "interleaved", "--folds", str(FOLDS), "--format", "json", *types]
    ours = json.loads(output_of(tools.binary, "evaluate", tools.write(x, y), *options))
    truth, predictions = [], []
    for fold in range(FOLDS):
        held = np.arange(len(y)) % FOLDS == fold
        truth += list(y[held])
        predictions += tools.predict(tools.write(x[~held], y[~held]), tools.write(x[held], y[held], "test"), types)
    accuracy = metrics.accuracy_score(truth, [row["prediction"] for row in predictions])
    log_loss = metrics.log_loss(truth, matrix(predictions, "probabilities", classes).clip(min=1e-15), labels=classes)
    return [ours["accuracy"], ours["log_loss"]], [accuracy, log_loss]


# What is compared, how, the largest difference allowed, and on which tables.
CHECKS: list[tuple[str, Callable[[Tools, pd.DataFrame, pd.Series], Pair], float, str]] = [
    ("GaussianNB", gaussian, 1e-9, "iris wine wdbc glass spambase letter"),
    ("CategoricalNB", categorical, 1e-9, "car votes mushroom credit-g bank adult"),
    ("MultinomialNB on counts", counts, 1e-9, "spambase letter"),
    ("BernoulliNB on counts", flags, 1e-9, "spambase letter"),
    ("MultinomialNB on words", partial(words, "multinomial", MultinomialNB), 1e-9, "sms-spam"),
    ("BernoulliNB on words", partial(words, "bernoulli", BernoulliNB), 1e-9, "sms-spam"),
    ("ComplementNB on words", partial(words, "complement", ComplementNB), 1e-9, "sms-spam"),
    ("R naivebayes", r_probabilities, 1e-9, "iris wine car votes penguins credit-g bank adult"),
    ("accuracy and log loss", evaluation, 1e-6, "iris wine glass car votes penguins credit-g bank"),
]


def read(folder: Path, name: str) -> tuple[pd.DataFrame, pd.Series]:
    paths = sorted(folder.rglob(f"{name}.csv*"))
    if not paths:
        raise FileNotFoundError(f"no {name}.csv under {folder}")
    x = pd.read_csv(paths[0], na_values=["", "?", "NA"], keep_default_na=False, float_precision="round_trip")
    return x, x.pop(x.columns[-1]).astype(str)


def difference(ours: Any, theirs: Any) -> float:
    if np.shape(ours) != np.shape(theirs):
        return math.inf
    return float(np.max(np.abs(np.subtract(ours, theirs)) / np.maximum(np.abs(theirs), 1)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("--binary", type=Path, default=HERE.parent / "build/nbayes", help="default: build/nbayes")
    parser.add_argument("--rscript", default="Rscript", help="an Rscript that has the naivebayes package")
    arguments = parser.parse_args()
    binary = arguments.binary.absolute()
    if not shutil.which(binary):
        parser.error(f"{binary} is not a program; build it, or name another with --binary")

    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        tools = Tools(binary, arguments.rscript, Path(scratch))
        for title, check, tolerance, names in CHECKS:
            for name in names.split():
                try:
                    gap = difference(*check(tools, *read(arguments.folder, name)))
                    rows.append([title, name, "agrees" if gap <= tolerance else "failed", f"{gap:.1e}"])
                except FileNotFoundError as error:
                    print(f"{title}, {name}: {error}", file=sys.stderr)
                    rows.append([title, name, "skipped", ""])
                except subprocess.CalledProcessError as error:
                    print(f"{title}, {name}: {error.stderr.strip()}", file=sys.stderr)
                    rows.append([title, name, "failed", ""])
    report.table(["against", "table", "result", "largest difference"], rows, text_columns=3)
    return 0 if {result for _, _, result, _ in rows} - {"skipped"} == {"agrees"} else 1


if __name__ == "__main__":
    sys.exit(main())
