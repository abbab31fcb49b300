// What ran under each solver's name, and whether that was a race between algorithms alone.
#include "report/chapter.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { ALGORITHM, HEURISTIC, PRUNING, PARTS };

// Each part lists all that the solver's runs had, since a bare name may choose by the instance.
typedef struct method {
    char *parts[PARTS];
} method;

static method method_of(const puzzle *p, size_t solver) {
    const name_set *makeups = &p->study->makeup_names;
    g_autofree bool *is_used = checked_calloc(makeups->count + 1, sizeof *is_used);
    for (size_t i = 0; i < p->instance_count; i++) {
        outcome o = outcome_at(p, i, solver);
        for (size_t r = 0; r < o.run_count; r++) {
            double number = column_get(&p->study->makeups, o.runs[r].row);
            is_used[isnan(number) ? makeups->count : (size_t)number] = true;
        }
    }
    method m = {0};
    for (size_t part = 0; part < PARTS; part++) {
        name_set names = {0};
        for (size_t i = 0; i < makeups->count; i++) {
            const char *text = makeups->names[i];
            for (size_t skipped = 0; skipped < part; skipped++) {
                text = strchr(text, '\n') + 1;
            }
            g_autofree char *name = checked(strndup(text, strcspn(text, "\n")));
            if (is_used[i] && *name != '\0') {
                names_add(&names, name);
            }
        }
        free(names_sort(&names, 0));
        m.parts[part] = checked_strdup("");
        for (size_t i = 0; i < names.count; i++) {
            text_append(&m.parts[part], "%s%s", i > 0 ? " or " : "", names.names[i]);
        }
        names_free(&names);
    }
    return m;
}

static method *find_methods(const chapter *c) {
    method *methods = checked_calloc(c->puzzle->solver_count, sizeof *methods);
    for (size_t rank = 0; rank < c->puzzle->solver_count; rank++) {
        methods[rank] = method_of(c->puzzle, c->standings[rank].solver);
    }
    return methods;
}

static void free_methods(const chapter *c, method *methods) {
    for (size_t i = 0; i < c->puzzle->solver_count * PARTS; i++) {
        free(methods[i / PARTS].parts[i % PARTS]);
    }
    free(methods);
}

void add_method_table(chapter *c) {
    if (c->study->makeup_names.count == 0) {
        return;
    }
    method *methods = find_methods(c);
    table *t = chapter_add_solver_table(c, "methods", "what ran");
    table_add_column(t, "algorithm", "Algorithm", UNIT_TEXT);
    table_add_column(t, "heuristic", "Heuristic", UNIT_TEXT);
    table_add_column(t, "pruning", "Pruning", UNIT_TEXT);
    for (size_t rank = 0; rank < c->puzzle->solver_count; rank++) {
        table_add_solver(t, ranked_solver(c, rank));
        for (size_t part = 0; part < PARTS; part++) {
            table_add_text(t, methods[rank].parts[part]);
        }
    }
    text_append(&t->caption,
                "A solver that is named without a heuristic chooses one, and its pruning rules "
                "too. For external programs and earlier releases, what ran is not recorded.");
    free_methods(c, methods);
}

static bool agree(const method *a, const method *b, size_t part) {
    return strcmp(a->parts[part], b->parts[part]) == 0;
}

// Whether the two algorithms, of these solvers or of others, ever ran under the same guidance.
static bool meet(const method *methods, size_t count, const method *a, const method *b) {
    for (const method *x = methods; x < methods + count; x++) {
        for (const method *y = methods; agree(x, a, ALGORITHM) && y < methods + count; y++) {
            if (agree(y, b, ALGORITHM) && agree(x, y, HEURISTIC) && agree(x, y, PRUNING)) {
                return true;
            }
        }
    }
    return false;
}

// Nobody takes a blind search for an informed one, so only the informed are held to each other.
void warn_about_methods(const chapter *c, text_list *warnings) {
    size_t count = c->puzzle->solver_count;
    method *methods = find_methods(c);
    text_list apart = {0};
    // NOLINTBEGIN(clang-analyzer-core.NullDereference): find_methods() fills every part
    for (const method *m = methods; m < methods + count; m++) {
        bool is_apart = false;
        for (const method *other = methods; !is_apart && other < methods + count; other++) {
            is_apart = *m->parts[HEURISTIC] != '\0' && *other->parts[HEURISTIC] != '\0' &&
                       !agree(m, other, ALGORITHM) && !meet(methods, count, m, other);
        }
        // NOLINTEND(clang-analyzer-core.NullDereference)
        if (is_apart) {
            sentence_add(&apart, "%s (%s%s%s)", ranked_solver(c, (size_t)(m - methods))->name,
                         m->parts[HEURISTIC], *m->parts[PRUNING] != '\0' ? ", pruned by " : "",
                         m->parts[PRUNING]);
        }
    }
    g_autofree char *unlike = take_names(&apart);
    if (unlike != NULL) {
        sentence_add(
            warnings,
            "%s: these algorithms ran under different heuristics or pruning rules, so their "
            "figures do not compare the algorithms alone: %s.",
            c->puzzle->name, unlike);
    }
    free_methods(c, methods);
}
