"""Does one job of nbayes with another tool, and prints the seconds that it took.

    peers.py PEER train DATA MODEL             CSV to fitted statistics
    peers.py PEER predict DATA MODEL LABELS    CSV to a file of labels

Starting Python, importing, and saving or loading the model are not timed. Each peer imports only what it uses, so
that its peak memory is its own.
"""

import os
import pickle
import sys
import time
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any


class Peer(ABC):
    @abstractmethod
    def train(self, data: str) -> Any: ...

    def predict(self, model: Any, data: str, labels: str) -> None:
        raise NotImplementedError


class Polars(Peer):
    """Polars reads and aggregates; NumPy scores, as matrix products."""

    def __init__(self) -> None:
        os.environ["OPENBLAS_NUM_THREADS"] = "1"  # waking threads costs more than a batch's products take
        import numpy
        import polars

        self.np, self.pl = numpy, polars

    def train(self, data: str) -> Any:
        pl = self.pl
        rows = pl.scan_csv(data)
        *features, (label, _) = rows.collect_schema().items()
        numbers = {name: dtype for name, dtype in features if dtype.is_numeric()}
        categories = [name for name, _ in features if name not in numbers]
        every_number = pl.col(list(numbers))
        moments = rows.group_by(label).agg(
            pl.len(), every_number.mean().name.prefix("mean "), every_number.var().name.prefix("var ")
        )
        queries = [moments.sort(label), *(rows.group_by(name, label).len() for name in categories)]
        summary, *tallies = pl.collect_all(queries, engine="streaming")
        classes, sizes = summary[label], summary["len"].to_numpy()[:, None]

        tables = {}
        for name, tally in zip(categories, tallies, strict=True):
            levels = pl.Enum(tally[name].unique())
            counts = self.np.ones((len(levels.categories), len(classes)))
            cells = tally.select(pl.col(name).cast(levels), pl.col(label).cast(pl.Enum(classes)))
            counts[tuple(column.to_physical().to_numpy() for column in cells)] += tally["len"].to_numpy()
            tables[name] = levels, self.np.log(counts / counts.sum(axis=0))
        mean, variance = self.np.hsplit(summary.drop(label, "len").to_numpy(), 2)
        whole = [dtype.is_integer() for dtype in numbers.values()]
        return classes, numbers, self.polynomial(sizes, mean, variance, whole), tables

    def polynomial(self, sizes: Any, mean: Any, variance: Any, whole: list[bool]) -> Any:
        """The log prior and the numbers' terms as a + b x + c x², for each class."""
        np = self.np
        a, b, c = -(np.log(2 * np.pi * variance) + mean**2 / variance) / 2, mean / variance, -0.5 / variance
        # Whole numbers with E[x²] = E[x] are all 0 or 1, and so Bernoulli.
        flag = whole & np.isclose(variance * (sizes - 1) / sizes + mean**2, mean).all(axis=0)
        p = (mean[:, flag] * sizes + 1) / (sizes + 2)
        a[:, flag], b[:, flag], c[:, flag] = np.log(1 - p), np.log(p / (1 - p)), 0
        return np.log(sizes[:, 0]) + a.sum(axis=1), b.T, c.T

    def predict(self, model: Any, data: str, labels: str) -> None:
        classes, numbers, (a, b, c), tables = model
        types = numbers | {name: levels for name, (levels, _) in tables.items()}
        rows = self.pl.read_csv(data, columns=list(types), schema_overrides=types)
        values = rows.select(list(numbers)).to_numpy().astype(float, copy=False)
        lookups = [(rows[name].to_physical().to_numpy(), table) for name, (_, table) in tables.items()]
        step = max(256, 2**16 // len(classes))  # a batch's scores stay in the cache
        best = []
        for start in range(0, len(rows), step):
            x = values[start : start + step]
            scores = a + x @ b + (x * x) @ c
            for codes, table in lookups:
                scores += table.take(codes[start : start + step], axis=0)
            best.append(scores.argmax(axis=1))
        classes.gather(self.np.concatenate(best)).to_frame().write_csv(labels, include_header=False)


class DuckDB(Peer):
    """One query gathers the statistics. It does not predict."""

    def __init__(self) -> None:
        import duckdb

        self.database = duckdb.connect()
        self.database.execute("set enable_progress_bar = false")

    def train(self, data: str) -> Any:
        rows = self.database.read_csv(data)
        *features, (label, _) = zip(rows.columns, map(str, rows.types), strict=True)
        statistics = (
            f'histogram("{name}")' if dtype == "VARCHAR" else f'avg("{name}"), var_samp("{name}")'
            for name, dtype in features
        )
        return rows.aggregate(f'"{label}", count(*), {", ".join(statistics)}', f'"{label}"').fetchall()


class Sklearn(Peer):
    """pandas reads; GaussianNB takes the numbers and CategoricalNB the rest."""

    def __init__(self) -> None:
        import pandas
        from sklearn import naive_bayes

        self.pd, self.nb = pandas, naive_bayes

    def train(self, data: str) -> Any:
        rows = self.pd.read_csv(data)
        y, classes = rows.pop(rows.columns[-1]).factorize()
        numbers = rows.select_dtypes("number")
        gaussian = self.nb.GaussianNB(var_smoothing=0).fit(numbers, y)
        codes, levels = {}, {}
        for name in rows.columns.drop(numbers.columns):
            codes[name], levels[name] = rows[name].factorize()
        categorical = self.nb.CategoricalNB().fit(self.pd.DataFrame(codes), y) if codes else None
        return classes, gaussian, categorical, levels

    def predict(self, model: Any, data: str, labels: str) -> None:
        classes, gaussian, categorical, levels = model
        rows = self.pd.read_csv(data, dtype={name: self.pd.CategoricalDtype(known) for name, known in levels.items()})
        scores = gaussian.predict_joint_log_proba(rows[gaussian.feature_names_in_])
        if categorical:
            codes = self.pd.DataFrame({name: rows[name].cat.codes for name in levels})
            scores += categorical.predict_joint_log_proba(codes) - categorical.class_log_prior_
        self.write(classes[scores.argmax(axis=1)], labels)

    def write(self, predictions: Any, labels: str) -> None:
        self.pd.Series(predictions).to_csv(labels, index=False, header=False)


class SklearnText(Sklearn):
    """CountVectorizer and MultinomialNB: on words, or for Chinese on characters and their pairs."""

    def __init__(self) -> None:
        from sklearn.feature_extraction.text import CountVectorizer

        super().__init__()
        self.vectorizer = CountVectorizer

    def train(self, data: str) -> Any:
        rows = self.pd.read_csv(data)
        spaced = rows["text"][0].isascii()
        vectorizer = self.vectorizer() if spaced else self.vectorizer(analyzer="char", ngram_range=(1, 2))
        return vectorizer, self.nb.MultinomialNB().fit(vectorizer.fit_transform(rows["text"]), rows["label"])

    def predict(self, model: Any, data: str, labels: str) -> None:
        vectorizer, multinomial = model
        self.write(multinomial.predict(vectorizer.transform(self.pd.read_csv(data)["text"])), labels)


PEERS: dict[str, type[Peer]] = {"polars": Polars, "duckdb": DuckDB, "sklearn": Sklearn, "sklearn-text": SklearnText}


def main(name: str, job: str, data: str, model_path: str, labels: str = "") -> None:
    peer = PEERS[name]()
    model = pickle.loads(Path(model_path).read_bytes()) if job == "predict" else None
    start = time.perf_counter()
    if job == "train":
        model = peer.train(data)
    else:
        peer.predict(model, data, labels)
    print(time.perf_counter() - start)
    if job == "train":
        with open(model_path, "wb") as file:
            pickle.dump(model, file)


if __name__ == "__main__":
    main(*sys.argv[1:])
