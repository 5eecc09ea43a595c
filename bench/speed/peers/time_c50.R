# Rscript time_c50.R TABLE.csv
# Prints timings as timing.py does. A column whose name starts with "c" is a category.
suppressMessages(library(C50))
peak_mb <- function() {
  as.numeric(gsub("\\D", "", grep("VmHWM", readLines("/proc/self/status"), value = TRUE))) * 1024 / 1e6
}
idle_mb <- peak_mb()
table <- read.csv(commandArgs(trailingOnly = TRUE))
for (name in grep("^c", names(table), value = TRUE)) table[[name]] <- factor(table[[name]])
times <- NULL
for (repetition in 1:3) {
  times <- rbind(times, system.time(fit <- C5.0(table[names(table) != "class"], table$class)))
  if (repetition == 1) used_mb <- peak_mb() - idle_mb
  if (sum(times[, "elapsed"]) > 5) break
}
in_ms <- function(seconds) paste(1000 * seconds, collapse = ",")
cat(sprintf(
  '{"wallMs":[%s],"cpuMs":[%s],"peakMb":%f,"outcome":"%d leaves"}\n',
  in_ms(times[, "elapsed"]), in_ms(times[, "user.self"] + times[, "sys.self"]), used_mb, fit$size
))
