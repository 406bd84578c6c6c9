# For networks.py. Usage: Rscript bnlearn.R ROWS.csv OURS.bif REPEATS
# Prints the best seconds of tabu(), the BIC of its graph, and the BIC of the graph in OURS.bif.
suppressMessages(library(bnlearn))
arguments <- commandArgs(TRUE)
rows <- read.csv(arguments[1], colClasses = "factor", check.names = FALSE, na.strings = "")
ours <- bn.net(read.bif(arguments[2]))
rows <- rows[nodes(ours)]
seconds <- Inf
for (run in seq_len(as.integer(arguments[3]))) {
  seconds <- min(seconds, system.time(theirs <- tabu(rows))[["elapsed"]])
}
cat(sprintf("%.6f", c(seconds, score(theirs, rows, type = "bic"), score(ours, rows, type = "bic"))))
