#include "report/findings.h"

#include "base/memory.h"

#include <stdlib.h>

static void add_fault(table *t, const study *s, const study_run *run) {
    table_add_text(t, s->domains.names[run->domain]);
    table_add_text(t, s->corpora.names[run->corpus]);
    table_add_value(t, (double)run->instance);
    table_add_text(t, s->solvers.names[run->solver]);
    table_add_value(t, (double)run->repeat);
    table_add_text(t, status_finished(run->status) ? "disputed" : status_names[run->status]);
    char *answer = run->status == STATUS_UNSOLVABLE ? checked_strdup("answers unsolvable")
                   : isnan(run->length)             ? checked_strdup("")
                                                    : checked_format("answers %.0f", run->length);
    table_add_text(t, run->note != NULL && *run->note != '\0' ? run->note : answer);
    free(answer);
}

static void add_instance_faults(table *t, const study *s, const puzzle *p, size_t instance) {
    for (size_t solver = 0; solver < p->solver_count; solver++) {
        const outcome *o = outcome_at(p, instance, solver);
        for (size_t r = 0; r < o->run_count; r++) {
            const study_run *run = &o->runs[r];
            if (status_failed(run->status) ||
                (p->instances[instance].disputed && status_finished(run->status))) {
                add_fault(t, s, run);
            }
        }
    }
}

table *find_faults(const study *s) {
    table *t = table_new(NULL, "faults", "Wrong, crashed and disputed runs");
    table_add_column(t, "domain", "Puzzle", UNIT_TEXT);
    table_add_column(t, "corpus", "Corpus", UNIT_TEXT);
    table_add_column(t, "instance", "Instance", UNIT_COUNT);
    table_add_column(t, "solver", "Solver", UNIT_TEXT);
    table_add_column(t, "repeat", "Repeat", UNIT_COUNT);
    table_add_column(t, "fault", "Fault", UNIT_TEXT);
    table_add_column(t, "note", "Note", UNIT_TEXT);
    for (const puzzle *p = s->puzzles; p < s->puzzles + s->puzzle_count; p++) {
        for (size_t i = 0; i < p->instance_count; i++) {
            add_instance_faults(t, s, p, i);
        }
    }
    size_t count = table_row_count(t);
    if (count == 0) {
        text_append(&t->caption, "No run is wrong or crashed, and no two runs disagree.");
    } else {
        text_append(&t->caption, "%s run%s wrong, crashed, or in disagreement with another.",
                    quantity((double)count, UNIT_COUNT).text, count == 1 ? " is" : "s are");
    }
    return t;
}

// The best solver and the next, with the next's figure over the best's.
typedef struct podium {
    const study_solver *best; // NULL if no solver finished anything without a wrong answer.
    const study_solver *next; // NULL if no other did.
    size_t best_finished, next_finished;
    ratio margin;
} podium;

static podium find_podium(slice where, metric m) {
    standing *ranks = rank_solvers(where, m);
    const study_solver *solvers = where.puzzle->solvers;
    podium result = {.margin = {NAN, NAN, NAN, 0}};
    if (ranks[0].finished > 0 && !ranks[0].wrong) {
        result.best = &solvers[ranks[0].solver];
        result.best_finished = ranks[0].finished;
    }
    if (where.puzzle->solver_count > 1 && ranks[1].finished > 0 && !ranks[1].wrong) {
        result.next = &solvers[ranks[1].solver];
        result.next_finished = ranks[1].finished;
        result.margin = solver_ratio(where, ranks[1].solver, ranks[0].solver, m, NULL);
    }
    free(ranks);
    return result;
}

static void describe_margin(char **sentence, const podium *top, metric m) {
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
        bool unclear = !(r.low > 1 || r.high < 1) && top->next_finished == top->best_finished;
        text_append(sentence, " needs %s the %s over %s instance%s that both finished%s.",
                    ratio_text(r).text, metric_names[m].label,
                    quantity((double)r.count, UNIT_COUNT).text, plural(r.count),
                    unclear ? ": no clear difference" : "");
    }
}

static void add_verdict(chapter *c, const podium *top, metric m) {
    char *sentence = NULL;
    text_append(&sentence, "%s leads on %s, and finishes %s of %s instances.", top->best->name,
                metric_names[m].label, quantity((double)top->best_finished, UNIT_COUNT).text,
                quantity((double)c->puzzle->instance_count, UNIT_COUNT).text);
    if (top->next != NULL) {
        describe_margin(&sentence, top, m);
    }
    sentence_add(&c->verdict, "%s", sentence);
    free(sentence);
}

table *winners_table_new(void) {
    table *t = table_new(NULL, "winners", "Who wins where");
    table_add_column(t, "domain", "Puzzle", UNIT_TEXT);
    table_add_column(t, "corpus", "Corpus", UNIT_TEXT);
    table_add_column(t, "instances", "Instances", UNIT_COUNT);
    table_add_column(t, "best", "Best", UNIT_TEXT);
    table_add_column(t, "finished", "Finished", UNIT_COUNT);
    table_add_column(t, "next", "Next", UNIT_TEXT);
    table_add_column(t, "next_finished", "Finished", UNIT_COUNT);
    table_add_column(t, "next_time_ratio", "Next's time", UNIT_RATIO);
    table_add_column(t, "best_on_memory", "Best on memory", UNIT_TEXT);
    table_add_column(t, "next_memory_ratio", "Next's memory", UNIT_RATIO);
    text_append(&t->caption, "Solvers rank by instances finished, and then by the geometric mean "
                             "of time or memory; one with a wrong "
                             "answer cannot win. Brackets hold 95%% bootstrap intervals.");
    return t;
}

static void add_placed(table *t, const study_solver *solver) {
    if (solver != NULL) {
        table_add_solver(t, solver);
    } else {
        table_add_text(t, "");
    }
}

static void add_corpus_winners(table *t, const chapter *c, slice corpus) {
    podium time = find_podium(corpus, c->time);
    table_add_text(t, c->puzzle->name);
    table_add_text(t, c->study->corpora.names[c->puzzle->instances[corpus.first].corpus]);
    table_add_value(t, (double)(corpus.end - corpus.first));
    add_placed(t, time.best);
    table_add_value(t, (double)time.best_finished);
    add_placed(t, time.next);
    table_add_value(t, time.next != NULL ? (double)time.next_finished : NAN);
    table_add_ratio(t, time.margin);
    podium memory = find_podium(corpus, METRIC_MEMORY);
    add_placed(t, memory.best);
    table_add_ratio(t, memory.margin);
}

void find_winners(chapter *c, table *winners) {
    const puzzle *p = c->puzzle;
    podium time = find_podium(whole_puzzle(p), c->time);
    podium memory = find_podium(whole_puzzle(p), METRIC_MEMORY);
    if (time.best == NULL) {
        sentence_add(&c->verdict, "No solver finished an instance without giving a wrong answer.");
    } else {
        add_verdict(c, &time, c->time);
    }
    if (memory.best != NULL && memory.margin.count > 0) {
        add_verdict(c, &memory, METRIC_MEMORY);
    }
    for (slice corpus = {p, 0, 0}; corpus.end < p->instance_count; corpus.first = corpus.end) {
        corpus.end = corpus_end(p, corpus.first);
        add_corpus_winners(winners, c, corpus);
    }
}
