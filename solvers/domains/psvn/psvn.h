// A puzzle that was read from a PSVN file. Each has an sb_domain of its own, in the family sb_psvn.
#ifndef SB_DOMAINS_PSVN_H
#define SB_DOMAINS_PSVN_H

#include "domains/psvn/packed/machine.h"
#include "kernel/guidance.h"

#include <searchbench/enumerate.h>

enum { PDB_SIZE, PDB_ABSTRACTION }; // The parameters of `pdb`.
enum { PDB_OWN, PDB_AUTO };
enum { PSVN_LADDER_STEPS = 14 };

typedef struct psvn_puzzle {
    sb_domain domain;
    sb_guidance guidance;
    sb_heuristic_spec heuristic;
    sb_shape ladder[PSVN_LADDER_STEPS];
    psvn_file file;
    psvn_machine machine;
    uint64_t digest[2];
    sb_run memory;
    psvn_arena arena;
} psvn_puzzle;

extern const sb_domain sb_psvn;
extern const sb_table_recipe sb_psvn_tables;

// A puzzle that is not registered, with copies of `name` and `text`; NULL on failure.
psvn_puzzle *sb_psvn_open(psvn_word name, const char *text, size_t length, sb_error *error);
void sb_psvn_close(psvn_puzzle *puzzle);

// Fills in `guidance` and `heuristic`.
void sb_psvn_guide(psvn_puzzle *puzzle);

// Counts the states by their least cost to a goal. False if the run has failed.
bool sb_psvn_count(sb_run *run, const psvn_puzzle *puzzle, const sb_enumeration *wanted);

static inline const psvn_puzzle *puzzle_of_domain(const sb_domain *domain) {
    return domain->definition;
}

#endif
