"""Trains and predicts on Spark by piping each partition through nbayes.

    spark-submit spark.py train   TEMPLATE.json DATA MODEL.json
    spark-submit spark.py predict MODEL.json    DATA FOLDER

DATA is whatever Spark reads as CSV with a header. Every machine needs nbayes on its PATH.
"""

import argparse
import csv
import io
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path

from pyspark import RDD, SparkFiles
from pyspark.sql import DataFrame, Row, SparkSession


def pipe_partitions(table: DataFrame, model: Path, *arguments: str) -> "RDD[str]":
    """Gives each partition, as CSV with a header, to `nbayes ARGUMENTS MODEL`, and returns the lines printed."""
    table.sparkSession.sparkContext.addFile(str(model))
    header = table.columns

    def pipe(rows: Iterable[Row]) -> Iterator[str]:
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerow(header)
        writer.writerows(rows)
        command = ["nbayes", *arguments, SparkFiles.get(model.name), "--quiet", "--threads", "1"]
        done = subprocess.run(command, input=text.getvalue().encode(), stdout=subprocess.PIPE, check=True)
        return (line.decode() for line in done.stdout.splitlines())

    return table.rdd.mapPartitions(pipe)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("job", choices=["train", "predict"])
    parser.add_argument("model", type=Path)
    parser.add_argument("data")
    parser.add_argument("output")
    parser.add_argument("--multiline", action="store_true", help="quoted cells may hold line breaks")
    parser.add_argument("--partitions", type=int, help="deal the rows into this many partitions")
    options = parser.parse_args()

    # With no schema every cell stays text, so that nbayes reads it as it would from the file.
    spark = SparkSession.builder.appName("nbayes").getOrCreate()
    table = spark.read.csv(options.data, header=True, escape='"', multiLine=options.multiline, mode="FAILFAST")
    if options.partitions:
        table = table.repartition(options.partitions)

    if options.job == "train":
        models = "\n".join(pipe_partitions(table, options.model, "train", "--like").collect())
        subprocess.run(["nbayes", "merge", "-", "--output", options.output], input=models.encode(), check=True)
    else:
        answers = pipe_partitions(table, options.model, "predict", "--keep-all", "--format", "json")
        answers.saveAsTextFile(options.output)


if __name__ == "__main__":
    main()
