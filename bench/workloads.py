"""Seeded tables for the benchmark. The label is last, and every feature says a little about it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import polars as pl
from numpy.typing import NDArray

Indices: TypeAlias = NDArray[np.integer[Any]]
LETTERS = "etaoinshrdlcumwfgypbvkjxqz"  # most frequent first
HANZI = "".join(chr(0x4E00 + 7 * i) for i in range(2500))


def zipf(count: int) -> NDArray[np.float64]:
    """Shares that fall with rank, as those of words, letters and categories do."""
    weights = 1 / (np.arange(count, dtype=np.float64) + 2.7)
    return weights / float(weights.sum())


class Population:
    """Draws the labels, and then columns that depend on them."""

    def __init__(self, rows: int, classes: int) -> None:
        self.rng = np.random.default_rng(1)  # for the population's traits, which are the same for any number of rows
        self.noise = np.random.default_rng(2)  # for the rows
        self.rows, self.classes = rows, classes
        shares = np.linspace(2, 1, classes)
        self.labels = self.noise.choice(classes, rows, p=shares / shares.sum())

    def numbers(self, decimals: int | None, separation: float = 0.5) -> pl.Series:
        """A measurement, normal within each class; the class means lie `separation` deviations apart."""
        means = self.rng.normal(0, separation, self.classes)
        deviations = np.exp(self.rng.normal(0, separation / 4, self.classes))
        standard = means[self.labels] + deviations[self.labels] * self.noise.standard_normal(self.rows)
        values = pl.Series((standard + self.rng.uniform(0, 6)) * self.rng.uniform(5, 60))
        if decimals is None:
            return values
        return values.round(decimals) if decimals else values.round().cast(pl.Int64)

    def draw(self, shares: NDArray[np.float64], labels: Indices, separation: float) -> Indices:
        """One index for each label. Each class tilts the shares its own way."""
        weights = shares * np.exp(self.rng.normal(0, separation, (self.classes, len(shares))))
        quantiles = np.linspace(0, 1, max(4096, 40 * len(shares)), endpoint=False)
        lookup = np.stack([np.searchsorted(np.cumsum(w / w.sum()), quantiles).astype(np.int32) for w in weights])
        return lookup[labels, self.noise.integers(len(quantiles), size=len(labels), dtype=np.int32)]

    def category(self, levels: list[str]) -> pl.Series:
        shares = np.sqrt(zipf(len(levels)))  # flat enough that each of 100,000 levels turns up
        return pl.Series(levels).gather(self.draw(shares, self.labels, 0.5))

    def words(self, lengths: Indices, alphabet: str = LETTERS) -> list[str]:
        """Distinct words of the given lengths; one that is taken grows by a letter."""
        longest = int(lengths.max()) + 8
        codes = np.array([ord(letter) for letter in alphabet], dtype=np.uint32)
        strings = self.rng.choice(codes, (len(lengths), longest), p=zipf(len(alphabet))).view(f"U{longest}")
        words: dict[str, None] = {}
        for string, length in zip(strings.ravel().tolist(), lengths.tolist(), strict=True):
            words[next(string[:n] for n in range(length, longest) if string[:n] not in words)] = None
        return list(words)

    def names(self, count: int, alphabet: str = LETTERS) -> list[str]:
        shortest, longest = (4, 12) if alphabet == LETTERS else (2, 4)
        return self.words(self.rng.integers(shortest, longest + 1, count), alphabet)

    def table(self, columns: list[pl.Series]) -> pl.DataFrame:
        label = pl.Series("label", [f"class{i}" for i in range(self.classes)]).gather(self.labels)
        return pl.DataFrame([column.alias(column.name or f"x{i}") for i, column in enumerate(columns)] + [label])


def mixed(rows: int, classes: int = 3, alphabet: str = LETTERS) -> pl.DataFrame:
    people = Population(rows, classes)
    columns = []
    for decimals, levels in zip([2, 0, 1, 2, 4, 0, 2, 1], [2, 3, 5, 7, 12, 20, 50, 200], strict=True):
        columns += [people.numbers(decimals), people.category(people.names(levels, alphabet))]
    return people.table(columns)


def measurements(rows: int, columns: int, classes: int, decimals: int | None) -> pl.DataFrame:
    people = Population(rows, classes)
    return people.table([people.numbers(decimals, 2 / math.sqrt(columns)) for _ in range(columns)])


def quoted(rows: int, columns: int, levels: int, phrases: int) -> pl.DataFrame:
    """Categories that need their quotes, beside numbers. Cells of many phrases stay categories up to 20 levels."""
    people = Population(rows, 3)
    forms = ["{}, {} {}", '{} "{}" {}', "{} {}, {}", '"{}", {}, {}'] * 2 + ["{} {}\n{}"]

    def level(i: int) -> str:
        return "; ".join(forms[(i + j) % len(forms)].format(*people.names(3)) for j in range(phrases))

    cells = [people.category([level(i) for i in range(levels)]) for _ in range(columns)]
    return people.table([column for cell in cells for column in (people.numbers(2), cell)])


def many_levels(rows: int) -> pl.DataFrame:
    people = Population(rows, 3)
    categories = [people.category(people.names(count)) for count in (100_000, 100_000, 10)]
    return people.table([*categories, people.numbers(2), people.numbers(2)])


def many_categories(rows: int) -> pl.DataFrame:
    people = Population(rows, 3)
    return people.table([people.numbers(2), *(people.category(people.names(250)) for _ in range(128))])


def flags(rows: int) -> pl.DataFrame:
    people = Population(rows, 3)
    columns = [people.draw(np.array([0.7, 0.3]), people.labels, 0.3) for _ in range(60)]
    return people.table([pl.Series(column, dtype=pl.Int8) for column in columns])


def with_gaps(rows: int) -> pl.DataFrame:
    table, rng = mixed(rows), np.random.default_rng(3)
    return table.with_columns(pl.when(pl.Series(rng.random(rows) >= 0.2)).then(name) for name in table.columns[:-1])


def with_ids(rows: int, header: str) -> pl.DataFrame:
    serials = pl.Series(np.random.default_rng(3).permutation(rows) * 97 + 10**11)
    return mixed(rows).insert_column(0, ("TX" + serials.cast(pl.String)).alias(header))


def messages(
    rows: int, alphabet: str, vocabulary: int, letters: float, space: str, comma: str, stop: str
) -> pl.DataFrame:
    """Sentences of Zipf-distributed words. A rare word has about `letters` letters, a common one fewer."""
    people = Population(rows, 3)
    growth = np.log(np.arange(1, vocabulary + 1)) / math.log(vocabulary)
    shortest = 2 if space else 1  # CountVectorizer would drop one-letter words
    words = pl.Series(people.words(shortest + people.rng.poisson((letters - shortest) * growth), alphabet))
    spellings = pl.concat([w + end for w in (words, words.str.to_titlecase()) for end in (space, comma, stop)])

    lengths = 8 + people.noise.geometric(1 / 25, rows)
    row = np.repeat(np.arange(rows, dtype=np.int32), lengths)
    ending = np.array([0] * 12 + [1, 2], dtype=np.int32)[people.noise.integers(14, size=len(row), dtype=np.int8)]
    ending[np.cumsum(lengths) - 1] = 2
    capital = np.roll(ending, 1) == 2
    word = people.draw(zipf(vocabulary), people.labels[row], 0.3)
    tokens = pl.DataFrame({"row": row, "text": spellings.gather((3 * capital + ending) * vocabulary + word)})
    joined = tokens.set_sorted("row").group_by("row", maintain_order=True).agg("text")
    return people.table([joined["text"].list.join("").str.strip_chars_end()])


@dataclass(frozen=True)
class Workload:
    title: str
    build: Callable[[int], pl.DataFrame]  # from a number of rows
    dialect: dict[str, Any] = field(default_factory=dict)  # arguments of write_csv
    scale: float = 1  # its size, as a share of --megabytes
    least_rows: int = 1000  # enough for each class to have a variance

    def write(self, path: Path, megabytes: float) -> None:
        """Writes at least so many megabytes, going by the row length of a trial."""
        size = megabytes * self.scale * 1e6
        rows = self.least_rows
        while True:
            self.build(rows).write_csv(path, **self.dialect)
            written = path.stat().st_size
            if written >= size:
                return
            rows = math.ceil(1.02 * rows * size / written)


numeric = partial(measurements, columns=12, classes=3, decimals=None)

WORKLOADS = {
    "mixed": Workload("8 numbers, 8 categories", mixed),
    "decimals": Workload("40 decimals, 10 classes", partial(measurements, columns=40, classes=10, decimals=4)),
    "quoted": Workload("quoted text", partial(quoted, columns=4, levels=60, phrases=1)),
    "wide": Workload("2,000 columns", partial(measurements, columns=2000, classes=3, decimals=2)),
    "crlf": Workload("CRLF line ends", mixed, {"line_terminator": "\r\n"}),
    "semicolons": Workload("semicolons, decimal commas", mixed, {"separator": ";", "decimal_comma": True}),
    "chinese-levels": Workload("Chinese levels", partial(mixed, alphabet=HANZI)),
    "missing": Workload("20% missing cells", with_gaps),
    "ids": Workload("unique ids headed `order_id`", partial(with_ids, header="order_id")),
    "unmarked-ids": Workload("unique ids headed `receipt`", partial(with_ids, header="receipt")),
    "classes": Workload("1,000 classes", partial(mixed, classes=1000), scale=1 / 3, least_rows=50_000),
    "levels": Workload("100,000 levels", many_levels),
    "categories": Workload("128 categories of 250 levels", many_categories),
    "long-floats": Workload("17-digit floats", numeric),
    "exponents": Workload("exponents", numeric, {"float_scientific": True, "float_precision": 6}),
    "long-cells": Workload("long quoted cells", partial(quoted, columns=2, levels=18, phrases=20)),
    "narrow": Workload("2 columns", partial(measurements, columns=1, classes=3, decimals=2)),
    "flags": Workload("60 flags of 0 or 1", flags),
    "english": Workload(
        "English-like text",
        partial(messages, alphabet=LETTERS, vocabulary=100_000, letters=8, space=" ", comma=", ", stop=". "),
        scale=2 / 3,
    ),
    "chinese": Workload(
        "Chinese text",
        partial(messages, alphabet=HANZI, vocabulary=30_000, letters=2.2, space="", comma="，", stop="。"),
        scale=2 / 3,
    ),
}


def iris_like() -> pl.DataFrame:
    return measurements(150, columns=4, classes=3, decimals=1)
