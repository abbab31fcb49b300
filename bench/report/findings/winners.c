// Who wins: a chapter's verdict, and the tables with a row for each corpus. To finish most and to
// be fastest are two statements, and may name two solvers.
#include "report/chapter.h"

#include <stdlib.h>

#define TIE 0.005 // A ratio this near to 1 is printed as 1.00.

// The sound solvers that finished anything, optimal or not, best first.
typedef struct field {
    const puzzle *puzzle;
    LIST(standing) ranks;
    size_t contenders; // The first so many finish at least half as many as the best.
} field;

static field find_field(const puzzle *p, bool bounded) {
    field f = {p, {rank_solvers(p, METRIC_TIME), 0}, 0};
    for (size_t i = 0; i < p->solver_count; i++) {
        standing s = f.ranks.items[i];
        if (!s.unsound && s.bounded == bounded && s.finished > 0) {
            f.ranks.items[f.ranks.count++] = s;
            f.contenders += 2 * s.finished_of_shared >= f.ranks.items->finished_of_shared;
        }
    }
    f.contenders = f.contenders < 2 ? f.ranks.count : f.contenders;
    return f;
}

// The contender that needs least beside each other one, and the one that comes nearest to it.
typedef struct podium {
    const standing *best, *next; // NULL where there is none.
    ratio margin;                // The next's figure over the best's.
} podium;

static podium find_podium(const field *f, metric m) {
    podium top = {.margin = {NAN, NAN, NAN, 0}};
    if (f->ranks.count == 0 || (m == METRIC_TIME && f->puzzle->study->is_stress)) {
        return top;
    }
    top.best = f->ranks.items;
    for (size_t round = 0; round <= f->contenders; round++) {
        double least = INFINITY;
        top.next = NULL;
        for (const standing *s = f->ranks.items; s < f->ranks.items + f->contenders; s++) {
            double factor =
                s != top.best ? solver_factor(f->puzzle, s->solver, top.best->solver, m) : NAN;
            top.next = factor < least ? s : top.next;
            least = fmin(least, factor);
        }
        if (top.next == NULL || least >= 1 ||
            round == f->contenders) { // Pairs on different instances can form a circle.
            break;
        }
        top.best = top.next;
    }
    if (top.next != NULL) {
        top.margin = solver_ratio(f->puzzle, top.next->solver, top.best->solver, m);
    }
    return top;
}

static const char *name_of(const field *f, const standing *s) {
    return f->puzzle->solvers[s->solver].name;
}

// Those that finish most. The caller frees the text.
static char *name_finishers(const field *f, size_t *count) {
    text_list names = {0};
    for (*count = 0; *count < f->ranks.count && f->ranks.items[*count].finished_of_shared ==
                                                    f->ranks.items->finished_of_shared;
         ++*count) {
        text_list_append(&names, name_of(f, &f->ranks.items[*count]));
    }
    return take_names(&names);
}

static void say_who_finishes(chapter *c, const field *f, const char *among) {
    puzzle_list shared = shared_instances(c->puzzle);
    size_t equals = 0;
    g_autofree char *names = name_finishers(f, &equals);
    char *sentence = checked_format(
        "%s%s %s%s %s of %s%s instances%s.", among, names, equals > 1 ? "each finish" : "finishes",
        equals < f->ranks.count ? " most:" : "",
        count_text(f->ranks.items->finished_of_shared).text,
        shared.items->instance_count < c->puzzle->instance_count ? "the " : "",
        count_text(shared.items->instance_count).text,
        shared.items->instance_count < c->puzzle->instance_count ? " that every solver ran" : "");
    if (equals < f->ranks.count) {
        text_append(&sentence, " Next is %s, with %s.", name_of(f, &f->ranks.items[equals]),
                    count_text(f->ranks.items[equals].finished_of_shared).text);
    }
    *PUSH(c->verdict) = sentence;
    puzzle_list_free(&shared);
}

static void add_cost_remark(char **sentence, const field *f, const standing *s) {
    sample factors = {0};
    for (size_t i = 0; i < f->puzzle->instance_count && s->bounded; i++) {
        sample_add(&factors, finished_value(f->puzzle, i, s->solver, METRIC_COST_RATIO));
    }
    if (factors.count > 0) {
        text_append(sentence, " On the %s that it solved, %s averages %s the best known cost.",
                    count_text(factors.count).text, name_of(f, s),
                    quantity(sample_total(&factors) / (double)factors.count, UNIT_FACTOR).text);
    }
    free(factors.values);
}

static void say_who_needs_least(chapter *c, const field *f, const char *among, metric m) {
    podium top = find_podium(f, m);
    ratio r = top.margin;
    if (top.next == NULL) {
        return;
    }
    const char *label = metric_of(c->study, m)->label;
    bool is_tie = r.value < 1 + TIE;
    char *sentence = checked_format("%s%s", among, name_of(f, top.best));
    if (is_tie) {
        text_append(&sentence, " and %s tie on %s", name_of(f, top.next), label);
    } else {
        text_append(&sentence, m == METRIC_TIME ? " is fastest" : " needs least memory");
    }
    text_append(&sentence, "%s%s %s%s needs %s the %s over %s instance%s that both finished%s.",
                f->contenders < f->ranks.count
                    ? ", among those that finish at least half as many as any"
                    : "",
                is_tie ? ":" : ". Next is", name_of(f, top.next), is_tie ? "" : ", which",
                ratio_text(r).text, label, count_text(r.count).text, plural(r.count),
                is_tie         ? ""
                : isnan(r.low) ? ": too few to be sure"
                : r.low > 1    ? ""
                               : ": no clear difference");
    if (m == METRIC_TIME) {
        add_cost_remark(&sentence, f, top.best);
    }
    *PUSH(c->verdict) = sentence;
}

static void name_unsound_solvers(chapter *c) {
    text_list unsound = {0};
    for (size_t rank = 0; rank < c->puzzle->solver_count; rank++) {
        if (c->standings[rank].unsound) {
            text_list_append(&unsound, ranked_solver(c, rank)->name);
        }
    }
    g_autofree char *names = take_names(&unsound);
    if (names != NULL) {
        sentence_add(&c->verdict, "Left out for a wrong or disputed answer: %s.", names);
    }
}

// Solvers whose tables cost the same are named together.
static void describe_tables(chapter *c) {
    name_set prices = {0};
    g_autofree text_list *users = checked_calloc(c->puzzle->solver_count, sizeof *users);
    for (size_t rank = 0; rank < c->puzzle->solver_count; rank++) {
        table_bill bill = solver_tables(c->puzzle, c->standings[rank].solver);
        if (bill.count > 0) {
            g_autofree char *price =
                checked_format("%s%s, %s in %s", bill.count > 1 ? "up to " : "",
                               quantity(bill.bytes, UNIT_BYTES).text, table_bill_source(bill),
                               quantity(bill.seconds, UNIT_SECONDS).text);
            text_list_append(&users[names_add(&prices, price)], ranked_solver(c, rank)->name);
        }
    }
    g_autofree char *list = NULL;
    for (size_t i = 0; i < prices.count; i++) {
        g_autofree char *names = take_names(&users[i]);
        text_append(&list, "%s%s, for %s", i > 0 ? "; " : "", prices.names[i], names);
    }
    if (c->study->options.search_only) {
        sentence_add(&c->verdict,
                     "Time and memory are for search alone, without shared tables: %s.", list);
    } else {
        sentence_add(&c->verdict, "Time and memory count shared tables: %s.%s", list,
                     c->study->is_stress ? "" : " --search-only leaves them out.");
    }
    names_free(&prices);
}

void add_verdicts(chapter *c) {
    size_t before = c->verdict.count;
    for (int bounded = 0; bounded <= c->has_bounded && !c->study->is_stress; bounded++) {
        field f = find_field(c->puzzle, bounded);
        const char *among = bounded          ? "Of those that are not optimal, "
                            : c->has_bounded ? "Of the optimal solvers, "
                                             : "";
        if (f.ranks.count > 0) {
            say_who_finishes(c, &f, among);
            say_who_needs_least(c, &f, among, METRIC_TIME);
            say_who_needs_least(c, &f, among, METRIC_MEMORY);
        }
        if (f.ranks.count == 1) {
            add_cost_remark(&c->verdict.items[c->verdict.count - 1], &f, f.ranks.items);
        }
        free(f.ranks.items);
    }
    if (c->verdict.count == before && !c->study->is_stress) {
        sentence_add(&c->verdict,
                     "No solver finished an instance without giving a wrong or disputed answer.");
    }
    name_unsound_solvers(c);
    if (c->has_tables) {
        describe_tables(c);
    }
}

static void add_placed(table *t, const field *f, const standing *s) {
    if (s != NULL) {
        table_add_solver(t, &f->puzzle->solvers[s->solver]);
    } else {
        table_add_text(t, "");
    }
}

static void add_corpus_winners(table *t, const puzzle *corpus, bool bounded) {
    field f = find_field(corpus, bounded);
    podium time = find_podium(&f, METRIC_TIME);
    podium memory = find_podium(&f, METRIC_MEMORY);
    table_add_text(t, corpus->name);
    table_add_text(t, instance_corpus(corpus, 0)->name);
    table_add_value(t, (double)corpus->instance_count);
    add_placed(t, &f, time.best);
    table_add_value(t, time.best != NULL ? (double)time.best->finished : 0);
    add_placed(t, &f, time.next);
    table_add_value(t, time.next != NULL ? (double)time.next->finished : NAN);
    table_add_ratio(t, time.margin);
    add_placed(t, &f, memory.best);
    add_placed(t, &f, memory.next);
    table_add_ratio(t, memory.margin);
    size_t equals = 0;
    g_autofree char *names = name_finishers(&f, &equals);
    table_add_text(t, equals < f.ranks.count ? names : "");
    free(f.ranks.items);
}

table *find_winners(const study *s, bool bounded) {
    table *t = bounded ? table_new(NULL, "winners-bounded",
                                   "Who comes first of those that are not optimal")
                       : table_new(NULL, "winners", "Who wins where");
    t->key_columns = 2;
    t->folded = t->compares = true;
    t->unlisted = s->is_stress;
    table_add_column(t, "domain", "Puzzle", UNIT_TEXT);
    table_add_column(t, "corpus", "Corpus", UNIT_TEXT);
    table_add_column(t, "instances", "Instances", UNIT_COUNT);
    table_add_column(t, "best", "Fastest", UNIT_TEXT);
    table_add_column(t, "finished", "Finished", UNIT_COUNT);
    table_add_column(t, "next", "Next", UNIT_TEXT);
    table_add_column(t, "next_finished", "Finished", UNIT_COUNT);
    table_add_column(t, "next_time_ratio", "Its time", UNIT_RATIO);
    table_add_column(t, "best_on_memory", "Least memory", UNIT_TEXT);
    table_add_column(t, "next_on_memory", "Next", UNIT_TEXT);
    table_add_column(t, "next_memory_ratio", "Its memory", UNIT_RATIO);
    table_add_column(t, "finishes_most", "Finishes most", UNIT_TEXT);
    text_append(
        &t->caption,
        "Time and memory, %s, are compared by geometric means over the instances that both "
        "solvers finished. Brackets hold 95%% bootstrap intervals, and 1.00× is a tie. A solver "
        "with a wrong or disputed answer cannot win. Neither can one that finishes fewer than half "
        "as many instances as the best, if two others remain. The last column is empty where all "
        "finish equally many.",
        s->options.search_only ? "for search alone" : "with any shared tables");
    for (const puzzle *p = s->puzzles; p < s->puzzles + s->puzzle_count; p++) {
        bool has_any = false;
        for (size_t i = 0; i < p->solver_count; i++) {
            has_any |= solver_is_optimal(&p->solvers[i]) != bounded;
        }
        puzzle_list corpora = puzzle_split(p, by_corpus);
        for (size_t i = 0; i < corpora.count && has_any; i++) {
            add_corpus_winners(t, &corpora.items[i], bounded);
        }
        puzzle_list_free(&corpora);
    }
    return t;
}
