// The plan as the manifest lists it. Runs are numbered from that, just as by the folder's readers.
#include "plan/plan.h"

#include "base/additions.h"
#include "base/memory.h"

#include <math.h>
#include <string.h>

static json_t *corpus_json(const plan_corpus *corpus) {
    // clang-format off
    return json_pack("{ss ss ss* sI sb ss ss}",
        "name", corpus->name,
        "domain", corpus->file.domain->name,
        "rules", puzzle_rules(corpus->file.domain),
        "instances", (json_int_t)corpus->file.corpus.count,
        "answers", corpus->file.lengths != NULL,
        "digest", corpus->digest.text,
        "instances_digest", corpus->instances_digest.text);
    // clang-format on
}

static bool serves_name(const run_plan *plan, const plan_solver *solver, const char *name) {
    for (size_t i = 0; i < plan->puzzle_count; i++) {
        if (solver->bindings[i].serves && strcmp(plan->puzzles[i]->name, name) == 0) {
            return true;
        }
    }
    return false;
}

static json_t *domains_json(const run_plan *plan, const plan_solver *solver) {
    json_t *domains = json_array();
    for (size_t i = 0; sb_domain_at(i); i++) {
        if (serves_name(plan, solver, sb_domain_at(i)->name)) {
            json_array_append_new(domains, json_string(sb_domain_at(i)->name));
        }
    }
    return domains;
}

// The corpora that it skips although it serves another variant of their puzzle, or NULL.
static json_t *skips_json(const run_plan *plan, const plan_solver *solver) {
    json_t *skips = NULL;
    for (size_t i = 0; i < plan->corpus_count; i++) {
        const plan_corpus *corpus = &plan->corpora[i];
        if (!solver->bindings[corpus->puzzle].serves &&
            serves_name(plan, solver, corpus->file.domain->name)) {
            skips = skips ? skips : json_array();
            json_array_append_new(skips, json_string(corpus->name));
        }
    }
    return skips;
}

static bool is_plugin(const run_plan *plan, const plan_solver *solver) {
    bool found = false;
    for (size_t i = 0; i < plan->puzzle_count; i++) {
        found |= binding_is_plugin(&solver->bindings[i]);
    }
    return found;
}

static json_t *external_json(const external_solver *external) {
    double bound = external->bound;
    json_t *promise = bound == 1 ? NULL : isinf(bound) ? json_string("inf") : manifest_real(bound);
    return json_pack("{ss so* ss* sO*}", "external", external->command, "bound", promise, "answer",
                     external->answer, "counters",
                     json_object_size(external->counters) > 0 ? external->counters : NULL);
}

static json_t *solver_json(const run_plan *plan, const plan_solver *solver) {
    if (solver->absent) {
        return json_incref(solver->absent);
    }
    // clang-format off
    json_t *entry = json_pack("{ss so so* ss* so* sO*}",
        "name", solver->label,
        "domains", domains_json(plan, solver),
        "skips", skips_json(plan, solver),
        "solver", strcmp(solver->label, solver->name) != 0 ? solver->name : NULL,
        "plugin", is_plugin(plan, solver) ? json_true() : NULL,
        "sweep", solver->sweep);
    // clang-format on
    if (solver->external) {
        json_object_update_new(entry, external_json(solver->external));
    }
    return entry;
}

void plan_number_runs(run_plan *plan) {
    json_t *corpora = json_array();
    for (size_t i = 0; i < plan->corpus_count; i++) {
        json_array_append_new(corpora, corpus_json(&plan->corpora[i]));
    }
    json_t *solvers = json_array();
    for (size_t i = 0; i < plan->solver_count; i++) {
        json_array_append_new(solvers, solver_json(plan, &plan->solvers[i]));
    }
    numbering_free(&plan->numbering);
    json_decref(plan->listing);
    plan->listing = checked(json_pack("{so so sI}", "corpora", corpora, "solvers", solvers,
                                      "repeats", (json_int_t)plan->repeats));
    json_t *manifest = checked(json_pack("{sO}", "plan", plan->listing));
    numbering_make(manifest, &plan->numbering);
    json_decref(manifest);
    if ((double)plan->numbering.per_repeat * plan->repeats > MAX_RUNS) {
        die(EXIT_USAGE, "solvers x instances x repeats comes to more than the limit of %d runs",
            MAX_RUNS);
    }
}
