// $SEARCHBENCH_INSTANCE: the instance as a file, in a temporary folder of the run's own. The guard
// makes and removes it, and the harness removes it if the guard was killed.
#ifndef BENCH_PROCESS_INSTANCE_FILE_H
#define BENCH_PROCESS_INSTANCE_FILE_H

#include "process/exchange.h"

#define INSTANCE_VARIABLE "SEARCHBENCH_INSTANCE"

// Copies standard input, rewinds it and sets the variable. Returns 0 or an errno.
int instance_file_make(exchange *shared);
// For external runs only: a worker maps the exchange, and could leave any path in it.
void instance_file_remove(exchange *shared);

#endif
