# naivebayes.R DATA OUTPUT: writes the class probabilities that R's naivebayes gives the rows it was trained on.
paths <- commandArgs(trailingOnly = TRUE)
rows <- read.csv(paths[1], na.strings = "", stringsAsFactors = TRUE)
features <- rows[-ncol(rows)]
model <- naivebayes::naive_bayes(features, factor(rows[[ncol(rows)]]), laplace = 1)
# A density that underflows is replaced by the threshold, which by default is as high as 0.001.
write.csv(predict(model, features, type = "prob", threshold = 1e-300), paths[2], row.names = FALSE)
