// The steps of study_load(), each from a file of its own.
#ifndef BENCH_STUDY_LOADING_H
#define BENCH_STUDY_LOADING_H

#include "study/study.h"

// Reads every folder, and leaves the runs numbered and sorted.
void study_read_rows(study *s);

// Gives the corpora and solvers of the folder that was read last their numbers in the study.
void study_join_folder(study *s, study_folder *folder);
// Sets apart the names that several folders use.
void study_label_names(study *s);

// Call once every folder has its manifest.
void study_set_namesakes_apart(study *s);

// The number of the table that a row used, or NAN. The two name tables start zeroed.
typedef struct table_register {
    name_set tables, likenesses;
} table_register;
double study_register_table(study *s, table_register *known, const run_record *record);
// Fills in each table's solver, time and instances.
void study_price_tables(study *s);

// Marks the solvers and corpora that the options choose. An unknown corpus ends the program.
void study_choose(study *s);
// Gives the solvers of the puzzles the names that the user asked for. One that applies to nothing,
// or to two solvers of a puzzle, ends the program.
void study_name_solvers(study *s);

// Fills in each parameter's unit and level_values.
void study_order_levels(study *s);

#endif
