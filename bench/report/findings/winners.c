// Who wins: a chapter's verdict, and the tables with a row for each corpus.
#include "report/findings/findings.h"

#include "base/memory.h"

#include <stdlib.h>

// The best solver and the next, with the next's figure over the best's.
typedef struct podium {
    const study_solver *best; // NULL if no sound solver finished anything.
    const study_solver *next; // NULL if no other did.
    size_t best_finished, next_finished;
    ratio margin;
} podium;

static podium find_podium(slice where, metric m, bool bounded) {
    podium top = {.margin = {NAN, NAN, NAN, 0}};
    if (m == METRIC_TIME && where.puzzle->study->is_stress) {
        return top;
    }
    standing *ranks = rank_solvers(where, m);
    const study_solver *solvers = where.puzzle->solvers;
    for (const standing *s = ranks; s < ranks + where.puzzle->solver_count && !top.next; s++) {
        if (s->unsound || s->bounded != bounded || s->finished == 0) {
            continue;
        }
        if (top.best == NULL) {
            top.best = &solvers[s->solver];
            top.best_finished = s->finished;
        } else {
            top.next = &solvers[s->solver];
            top.next_finished = s->finished;
            top.margin = solver_ratio(where, s->solver, (size_t)(top.best - solvers), m);
        }
    }
    free(ranks);
    return top;
}

static const char *doubt(const podium *top) {
    ratio r = top->margin;
    return top->next_finished < top->best_finished ? ""
           : isnan(r.low)                          ? ": too few to be sure"
           : r.low > 1 || r.high < 1               ? ""
                                                   : ": no clear difference";
}

static void describe_margin(char **sentence, const podium *top, const char *label) {
    ratio r = top->margin;
    text_append(sentence, " Next is %s, which", top->next->name);
    if (top->next_finished < top->best_finished) {
        text_append(sentence, " finishes %s%s",
                    quantity((double)top->next_finished, UNIT_COUNT).text,
                    r.count > 0 ? " and" : ".");
    } else if (r.count == 0) {
        text_append(sentence, " finishes as many.");
    }
    if (r.count > 0) {
        text_append(sentence, " needs %s the %s over %s instance%s that both finished%s.",
                    ratio_text(r).text, label, quantity((double)r.count, UNIT_COUNT).text,
                    plural(r.count), doubt(top));
    }
}

static double mean_cost_ratio(const puzzle *p, const study_solver *solver) {
    double total = 0;
    double count = 0;
    for (size_t i = 0; i < p->instance_count; i++) {
        double factor = finished_value(p, i, (size_t)(solver - p->solvers), METRIC_COST_RATIO);
        total += isnan(factor) ? 0 : factor;
        count += isnan(factor) ? 0 : 1;
    }
    return total / count;
}

static void add_verdict(chapter *c, const podium *top, metric m) {
    const char *label = metric_of(c->study, m)->label;
    char *sentence = NULL;
    if (solver_is_optimal(top->best)) {
        text_append(&sentence, "%s%s leads on %s", c->has_bounded ? "Of the optimal solvers, " : "",
                    top->best->name, label);
    } else {
        text_append(&sentence, "Of those that are not optimal, %s comes first on %s",
                    top->best->name, label);
        double factor = mean_cost_ratio(c->puzzle, top->best);
        if (!isnan(factor)) {
            text_append(&sentence, ", at %s the best known cost",
                        quantity(factor, UNIT_FACTOR).text);
        }
    }
    text_append(&sentence, ", and finishes %s of %s instances.",
                quantity((double)top->best_finished, UNIT_COUNT).text,
                quantity((double)c->puzzle->instance_count, UNIT_COUNT).text);
    if (top->next != NULL) {
        describe_margin(&sentence, top, label);
    }
    sentence_add(&c->verdict, "%s", sentence);
    free(sentence);
}

static void add_verdicts(chapter *c) {
    slice all = whole_puzzle(c->puzzle);
    size_t before = c->verdict.count;
    podium time = find_podium(all, METRIC_TIME, false);
    podium memory = find_podium(all, METRIC_MEMORY, false);
    podium bounded = c->has_bounded ? find_podium(all, METRIC_TIME, true) : (podium){0};
    if (time.best != NULL) {
        add_verdict(c, &time, METRIC_TIME);
    }
    if (memory.best != NULL && memory.margin.count > 0) {
        add_verdict(c, &memory, METRIC_MEMORY);
    }
    if (bounded.best != NULL) {
        add_verdict(c, &bounded, METRIC_TIME);
    }
    if (c->verdict.count == before) {
        sentence_add(&c->verdict,
                     "No solver finished an instance without giving a wrong or disputed answer.");
    }
}

static void name_unsound_solvers(chapter *c) {
    char *names = NULL;
    for (size_t rank = 0; rank < c->puzzle->solver_count; rank++) {
        if (c->standings[rank].unsound) {
            list_append(&names, ", ", ranked_solver(c, rank)->name);
        }
    }
    if (names != NULL) {
        sentence_add(&c->verdict, "Left out for a wrong or disputed answer: %s.", names);
    }
    free(names);
}

// Solvers whose tables cost the same are named together.
static void describe_tables(chapter *c) {
    name_table prices = {0};
    char **users = checked_calloc(c->puzzle->solver_count, sizeof *users);
    for (size_t rank = 0; rank < c->puzzle->solver_count; rank++) {
        table_bill bill = solver_tables(c->puzzle, c->standings[rank].solver);
        if (bill.count > 0) {
            char *price =
                checked_format("%s%s, %s in %s", bill.count > 1 ? "up to " : "",
                               quantity(bill.bytes, UNIT_BYTES).text, table_bill_source(bill),
                               quantity(bill.seconds, UNIT_SECONDS).text);
            list_append(&users[names_add(&prices, price)], ", ", ranked_solver(c, rank)->name);
            free(price);
        }
    }
    char *list = NULL;
    for (size_t i = 0; i < prices.count; i++) {
        text_append(&list, "%s%s, for %s", i > 0 ? "; " : "", prices.names[i], users[i]);
        free(users[i]);
    }
    if (c->study->options.search_only) {
        sentence_add(&c->verdict,
                     "Time and memory are for search alone, without shared tables: %s.", list);
    } else {
        sentence_add(&c->verdict, "Time and memory count shared tables: %s.%s", list,
                     c->study->is_stress ? "" : " --search-only leaves them out.");
    }
    free(list);
    free(users);
    names_free(&prices);
}

static table *winners_table_new(const study *s, const char *name, const char *title) {
    table *t = table_new(NULL, name, title);
    t->key_columns = 2;
    t->folded = true;
    t->unlisted = s->is_stress;
    table_add_column(t, "domain", "Puzzle", UNIT_TEXT);
    table_add_column(t, "corpus", "Corpus", UNIT_TEXT);
    table_add_column(t, "instances", "Instances", UNIT_COUNT);
    table_add_column(t, "best", "Best on time", UNIT_TEXT);
    table_add_column(t, "finished", "Finished", UNIT_COUNT);
    table_add_column(t, "next", "Next", UNIT_TEXT);
    table_add_column(t, "next_finished", "Finished", UNIT_COUNT);
    table_add_column(t, "next_time_ratio", "Its time", UNIT_RATIO);
    table_add_column(t, "best_on_memory", "Best on memory", UNIT_TEXT);
    table_add_column(t, "next_on_memory", "Next", UNIT_TEXT);
    table_add_column(t, "next_memory_ratio", "Its memory", UNIT_RATIO);
    text_append(&t->caption,
                "Solvers rank by instances finished, and then by the geometric mean of time or "
                "memory, %s; one with a wrong or disputed answer cannot win. Ratios are over the "
                "best, and brackets hold 95%% bootstrap intervals.",
                s->options.search_only ? "for search alone" : "with any shared tables");
    return t;
}

winner_tables winner_tables_new(const study *s) {
    return (winner_tables){
        winners_table_new(s, "winners", "Who wins where"),
        winners_table_new(s, "winners-bounded", "Who comes first of those that are not optimal")};
}

static void add_placed(table *t, const study_solver *solver) {
    if (solver != NULL) {
        table_add_solver(t, solver);
    } else {
        table_add_text(t, "");
    }
}

static void add_corpus_winners(table *t, slice corpus, bool bounded) {
    podium time = find_podium(corpus, METRIC_TIME, bounded);
    table_add_text(t, corpus.puzzle->name);
    table_add_text(t, instance_corpus(corpus.puzzle, corpus.first)->name);
    table_add_value(t, (double)(corpus.end - corpus.first));
    add_placed(t, time.best);
    table_add_value(t, (double)time.best_finished);
    add_placed(t, time.next);
    table_add_value(t, time.next != NULL ? (double)time.next_finished : NAN);
    table_add_ratio(t, time.margin);
    podium memory = find_podium(corpus, METRIC_MEMORY, bounded);
    add_placed(t, memory.best);
    add_placed(t, memory.next);
    table_add_ratio(t, memory.margin);
}

void find_winners(chapter *c, winner_tables winners) {
    const puzzle *p = c->puzzle;
    if (!c->study->is_stress) {
        add_verdicts(c);
    }
    name_unsound_solvers(c);
    if (c->has_tables) {
        describe_tables(c);
    }
    bool has_optimal = false;
    for (size_t i = 0; i < p->solver_count; i++) {
        has_optimal |= solver_is_optimal(&p->solvers[i]);
    }
    for (slice corpus = {p, 0, 0}; corpus.end < p->instance_count; corpus.first = corpus.end) {
        corpus.end = corpus_end(p, corpus.first);
        if (has_optimal) {
            add_corpus_winners(winners.optimal, corpus, false);
        }
        if (c->has_bounded) {
            add_corpus_winners(winners.bounded, corpus, true);
        }
    }
}
