# Rscript ask_c50.R CF MIN_CASES GLOBAL_PRUNING < TABLE.csv
# Prints C50's version, and then its tree file. A column whose name starts with "c" is a category.
args <- commandArgs(trailingOnly = TRUE)
table <- read.csv(file("stdin"))
for (name in grep("^c", names(table), value = TRUE)) table[[name]] <- factor(table[[name]])
# C5.0 refuses a category of one level.
table <- table[vapply(table, nlevels, 0L) != 1]
control <- C50::C5.0Control(
  CF = as.numeric(args[1]),
  minCases = as.numeric(args[2]),
  noGlobalPruning = !as.logical(args[3])
)
fit <- C50::C5.0(table[names(table) != "class"], table$class, control = control)
cat(format(packageVersion("C50")), fit$tree, sep = "\n")
