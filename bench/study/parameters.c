#include "study/parameters.h"

#include "base/memory.h"
#include "plan/sweeps.h"
#include "render/text.h"
#include "study/loading.h"

#include <stdlib.h>
#include <string.h>

// A level of a parameter, and the first solver that has it.
typedef struct level_place {
    uint32_t solver, level;
} level_place;

static int by_solver(const void *a, const void *b) {
    const level_place *x = a;
    const level_place *y = b;
    ORDER_BY(solver)
    ORDER_BY(level)
    return 0;
}

static void number_in_order_of_solvers(const study *s, study_metric *parameter) {
    size_t count = parameter->levels.count;
    g_autofree level_place *places = checked_calloc(count, sizeof *places);
    for (uint32_t i = 0; i < count; i++) {
        places[i] = (level_place){UINT32_MAX, i};
    }
    for (const study_run *run = s->runs; run < s->runs + s->run_count; run++) {
        double level = column_get(&parameter->values, run->row);
        if (!isnan(level) && run->solver < places[(size_t)level].solver) {
            places[(size_t)level].solver = run->solver;
        }
    }
    qsort(places, count, sizeof *places, by_solver);
    for (size_t i = 0; i < count; i++) {
        parameter->level_values[places[i].level] = (double)i + 1;
    }
}

static void order_levels(const study *s, study_metric *parameter) {
    const extra_cells texts = {.texts = (const char *const *)parameter->levels.names};
    parameter->level_values = checked_calloc(parameter->levels.count, sizeof(double));
    bool whole = true;
    for (size_t i = 0; i < parameter->levels.count; i++) {
        double value = parameter->level_values[i] = extra_number(&texts, i);
        whole &= value == floor(value);
        parameter->unit = isfinite(value) ? parameter->unit : UNIT_TEXT;
    }
    if (parameter->unit == UNIT_TEXT) {
        number_in_order_of_solvers(s, parameter);
    } else if (parameter->unit == UNIT_NUMBER) {
        parameter->unit = whole ? UNIT_ROUGH_COUNT : UNIT_EXACT;
    }
}

void study_order_levels(study *s) {
    for (size_t i = 0; i < s->metrics.count; i++) {
        if (s->metrics.items[i].kind == PARAMETER_METRIC) {
            order_levels(s, &s->metrics.items[i]);
        }
    }
}

const char *solver_parameter(const puzzle *p, size_t solver, metric parameter) {
    const study_metric *item = metric_of(p->study, parameter);
    double level = column_get(&item->values, p->solvers[solver].row);
    return isnan(level) ? NULL : item->levels.names[(size_t)level];
}

// The name without its option KEY=VALUE, however the value is spelled; NULL if it has none.
static char *without_option(const char *name, const char *key) {
    size_t length = strlen(key);
    for (const char *at = strpbrk(name, ":+"); at != NULL; at = strpbrk(at + 1, ":+")) {
        if (strncmp(at + 1, key, length) == 0 && at[1 + length] == '=') {
            const char *rest = at + 1 + strcspn(at + 1, "+@");
            int kept = (int)(at - name) + (*rest == '+');
            return checked_format("%.*s%s", kept, name, rest + (*rest == '+'));
        }
    }
    return NULL;
}

// How long a spelling of the value starts here, such as "1.50" for 1.5; 0 if none does.
static size_t value_length(const char *at, const char *value) {
    size_t digits = strspn(at, "0123456789.");
    g_autofree char *number = checked(strndup(at, digits));
    const extra_cells both = {.texts = (const char *const[]){number, value}};
    bool equal = extra_number(&both, 0) == extra_number(&both, 1);
    return equal ? digits : strncmp(at, value, strlen(value)) == 0 ? strlen(value) : 0;
}

// What the name might be before the value was filled in, the likeliest first. A sweep's value may
// stand anywhere in it, and text that only looks like the value may too.
static text_list guess_stems(const char *name, const char *key, const char *value) {
    text_list stems = {0};
    g_autofree char *bare = without_option(name, key);
    g_autofree char *every = checked_strdup("");
    const char *copied = name;
    for (const char *at = name; bare == NULL && *at != '\0'; at++) {
        size_t length = value_length(at, value);
        if (length > 0 && at >= copied) {
            sentence_add(&stems, "%.*s{%s}%s", (int)(at - name), name, key, at + length);
            text_append(&every, "%.*s{%s}", (int)(at - copied), copied, key);
            copied = at + length;
        }
    }
    if (stems.count > 1) {
        sentence_add(&stems, "%s%s", every, copied);
    }
    sentence_add(&stems, "%s", bare != NULL ? bare : name); // A default is not in the name.
    return stems;
}

// The name as it was written, with every other key filled in. NULL if it has the key as an option,
// or if the folder does not record it.
static char *recorded_stem(const study_solver *solver, const char *key) {
    const solver_entry *entry = solver->entry;
    g_autofree char *option = without_option(solver->own_name, key);
    bool is_recorded = option == NULL && entry != NULL && entry->family != NULL &&
                       json_object_get(entry->sweep, key) && same_text(entry->name, entry->label);
    if (!is_recorded) {
        return NULL;
    }
    json_t *others = json_copy(entry->sweep);
    json_object_del(others, key);
    char *stem = sweep_fill(entry->family, others);
    json_decref(others);
    return stem;
}

// Where folders share a name, each folder's solvers are families of their own.
static text_list solver_stems(const puzzle *p, size_t solver, metric parameter) {
    const char *value = solver_parameter(p, solver, parameter);
    if (value == NULL) {
        return (text_list){0};
    }
    const study_solver *own = &p->solvers[solver];
    const char *key = metric_of(p->study, parameter)->label;
    char *recorded = recorded_stem(own, key);
    text_list stems = {0};
    if (recorded != NULL) {
        *PUSH(stems) = recorded;
    } else {
        stems = guess_stems(own->own_name, key, value);
    }
    bool shared = false;
    for (size_t i = 0; i < p->solver_count; i++) {
        shared |= p->solvers[i].folder == own->folder && solver_parameter(p, i, parameter) &&
                  strcmp(p->solvers[i].full_name, p->solvers[i].own_name) != 0;
    }
    for (size_t i = 0; i < stems.count && shared; i++) {
        text_append(&stems.items[i], " (%s)", own->folder->label);
    }
    return stems;
}

// The stem that most solvers with other values share; NULL if none does.
static const char *commonest_stem(const puzzle *p, size_t solver, metric parameter,
                                  const text_list *stems) {
    const char *value = solver_parameter(p, solver, parameter);
    const char *commonest = NULL;
    size_t most = 0;
    for (size_t i = 0; i < stems[solver].count; i++) {
        size_t kin = 0;
        for (size_t other = 0; other < p->solver_count; other++) {
            kin += text_list_has(&stems[other], stems[solver].items[i]) &&
                   solver_parameter(p, other, parameter) != value;
        }
        commonest = kin > most ? stems[solver].items[i] : commonest;
        most = kin > most ? kin : most;
    }
    return commonest;
}

static int by_family_and_value(const void *a, const void *b) {
    const family_member *x = a;
    const family_member *y = b;
    ORDER_BY(family)
    ORDER_BY(value)
    ORDER_BY(solver)
    return 0;
}

family_set find_families(const puzzle *p, metric parameter, bool lone_too) {
    g_autofree text_list *stems = checked_calloc(p->solver_count, sizeof *stems);
    for (size_t i = 0; i < p->solver_count; i++) {
        stems[i] = solver_stems(p, i, parameter);
    }
    family_set set = {.members = checked_calloc(p->solver_count, sizeof *set.members)};
    for (size_t i = 0; i < p->solver_count; i++) {
        const char *stem = commonest_stem(p, i, parameter, stems);
        if (stem != NULL || (lone_too && stems[i].count > 0)) {
            set.members[set.member_count++] =
                (family_member){i, names_add(&set.names, stem != NULL ? stem : p->solvers[i].name),
                                metric_cell(&p->study->metrics, parameter, p->solvers[i].row)};
        }
    }
    qsort(set.members, set.member_count, sizeof *set.members, by_family_and_value);
    for (size_t i = 0; i < p->solver_count; i++) {
        text_list_free(&stems[i]);
    }
    return set;
}

void families_free(family_set *set) {
    names_free(&set->names);
    free(set->members);
}
