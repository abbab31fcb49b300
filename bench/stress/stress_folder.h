// Readying the folder of a stress test for its rows.
#ifndef BENCH_STRESS_STRESS_FOLDER_H
#define BENCH_STRESS_STRESS_FOLDER_H

#include "stress/step_plan.h"

// Gives `steps` its manifest. `resumed` is the manifest of the folder to go on with, or NULL; the
// experiment's observer gets that folder's rows. What does not fit it ends the program with
// EXIT_USAGE, before anything is written.
void stress_folder_begin(step_plan *steps, json_t *resumed);

#endif
