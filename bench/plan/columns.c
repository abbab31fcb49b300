// The columns of the disk, param_KEY and counter_NAME, and which of them each solver fills.
#include "plan/plan.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

// Every experiment has these. A library solver fills them through counters of the same names.
static const char *const disk_columns[] = {"disk_bytes", "disk_read_bytes", "disk_written_bytes"};
#define DISK_COLUMN_COUNT (sizeof disk_columns / sizeof *disk_columns)

static uint32_t column_named(run_plan *plan, const char *prefix, const char *key) {
    g_autofree char *name = checked_format("%s%s", prefix, key);
    uint32_t place = names_add(&plan->columns, name);
    return place;
}

// Only names the column while the binding has no cells.
static void set_parameter(run_plan *plan, solver_binding *binding, const char *key,
                          const char *value) {
    uint32_t place = column_named(plan, PARAMETER_PREFIX, key);
    if (binding->cells) {
        free(binding->cells[place]);
        binding->cells[place] = checked_strdup(value);
    }
}

// A parameter follows a sweep of the same key, since it writes 16M as a plain number.
static void set_parameters(run_plan *plan, const plan_solver *solver, solver_binding *binding) {
    const char *key = NULL;
    json_t *swept = NULL;
    json_object_foreach(solver->sweep, key, swept) {
        set_parameter(plan, binding, key, json_is_string(swept) ? json_string_value(swept) : "");
    }
    double value = 0;
    const sb_parameter *parameter = NULL;
    for (size_t i = 0;
         !solver->external && (parameter = sb_solver_parameter(&binding->resolved, i, &value));
         i++) {
        char text[SB_VALUE_BYTES];
        sb_parameter_write(parameter, value, text);
        set_parameter(plan, binding, parameter->key, text);
    }
}

static void add_counter(run_plan *plan, solver_binding *binding, const char *prefix,
                        const char *name) {
    *APPEND(binding->counter_columns, binding->counter_count) = column_named(plan, prefix, name);
}

static bool is_disk_column(const char *name) {
    bool found = false;
    for (size_t i = 0; i < DISK_COLUMN_COUNT; i++) {
        found |= strcmp(name, disk_columns[i]) == 0;
    }
    return found;
}

static void add_counters(run_plan *plan, const plan_solver *solver, solver_binding *binding) {
    const char *name = NULL;
    if (solver->external) {
        json_t *pattern = NULL;
        json_object_foreach(solver->external->program.counters, name, pattern) {
            add_counter(plan, binding, COUNTER_PREFIX, name);
        }
        return;
    }
    for (size_t i = 0; (name = sb_solver_counter(&binding->resolved, i)); i++) {
        add_counter(plan, binding, is_disk_column(name) ? "" : COUNTER_PREFIX, name);
    }
}

static void fill_cells(run_plan *plan, const plan_solver *solver, solver_binding *binding) {
    binding->cells = checked_calloc(plan->columns.count, sizeof *binding->cells);
    set_parameters(plan, solver, binding);
}

typedef void binding_visitor(run_plan *plan, const plan_solver *solver, solver_binding *binding);

static void for_each_binding(run_plan *plan, binding_visitor *visit) {
    for (const plan_solver *solver = plan->solvers; solver < plan->solvers + plan->solver_count;
         solver++) {
        for (size_t i = 0; i < plan->puzzle_count && !solver->absent; i++) {
            if (solver->bindings[i].serves) {
                visit(plan, solver, &solver->bindings[i]);
            }
        }
    }
}

void plan_name_columns(run_plan *plan) {
    for (size_t i = 0; i < DISK_COLUMN_COUNT; i++) {
        names_add(&plan->columns, disk_columns[i]);
    }
    for_each_binding(plan, set_parameters);
    for_each_binding(plan, add_counters);
    for_each_binding(plan, fill_cells);
}
