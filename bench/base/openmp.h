// Undoing what OpenMP's runtimes do on their own.
#ifndef BENCH_BASE_OPENMP_H
#define BENCH_BASE_OPENMP_H

#include <sys/types.h>

// Takes out of the environment the variables that bind threads. With one of them, every process
// that uses OpenMP moves to the first core as it loads, and its children follow. So this has to
// run before any library is initialised.
void openmp_drop_binding(int argc, char **argv, char **environment);

// LLVM's runtime keeps a file for each process in /dev/shm, and removes it only on exit().
void openmp_remove_traces(pid_t process);

#endif
