# scripts/versus compiles its own copy. This target keeps the file under the warnings and the linter.
add_library(stopwatch OBJECT stopwatch.c)
