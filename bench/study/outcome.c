#include "study/outcome.h"

#include "base/memory.h"

#include <stdlib.h>

#define FEW_REPEATS 32

static double clock_value(const study *s, const study_run *run, metric m) {
    double seconds = metric_cell(&s->metrics, m, run->row);
    return seconds == 0 ? s->clock_tick : seconds;
}

// NULL if the run used none, or if the study leaves tables out.
static const shared_table *charged_table(const study *s, const study_run *run) {
    double number = s->options.search_only ? NAN : column_get(&s->table_numbers, run->row);
    return isnan(number) ? NULL : &s->tables[(size_t)number];
}

static double charged_time(const study *s, const study_run *run) {
    const shared_table *used = charged_table(s, run);
    return clock_value(s, run, s->options.cpu_time ? METRIC_CPU : METRIC_WALL) +
           (used != NULL ? used->seconds / (double)used->instance_count : 0);
}

// The resident size of a process holds its tables already.
static double memory_value(const study *s, const study_run *run, const shared_table *used) {
    double counted = metric_cell(&s->metrics, METRIC_PEAK, run->row);
    return isnan(counted) ? metric_cell(&s->metrics, METRIC_RSS, run->row)
                          : counted + (used != NULL ? used->bytes : 0);
}

double run_value(const study *s, const study_run *run, metric m) {
    switch (m) {
    case METRIC_TIME:
        return charged_time(s, run);
    case METRIC_MEMORY:
        return memory_value(s, run, charged_table(s, run));
    case METRIC_SEARCH_MEMORY:
        return memory_value(s, run, NULL);
    case METRIC_WALL:
    case METRIC_CPU:
        return clock_value(s, run, m);
    default:
        return metric_cell(&s->metrics, m, run->row);
    }
}

static sb_decimal cost_value(const study *s, const study_run *run, metric m) {
    double value = run_value(s, run, m);
    return isnan(value) ? NO_COST : (sb_decimal){value, run->decimals};
}

run_claim run_claim_of(const study *s, const study_run *run) {
    return claim_of(&(run_record){.status = run->written,
                                  .length = SB_UNKNOWN,
                                  .best_cost = cost_value(s, run, METRIC_BEST_COST),
                                  .cost = cost_value(s, run, METRIC_COST),
                                  .lower_bound = cost_value(s, run, METRIC_LOWER_BOUND),
                                  .bound = run_value(s, run, METRIC_BOUND),
                                  .replayed = run->replayed,
                                  .allocator = run->from_library ? "some" : NULL});
}

static const char *text_at(const study *s, double place) {
    return isnan(place) ? "" : s->texts + (size_t)place;
}

const char *run_note(const study *s, const study_run *run) {
    return text_at(s, column_get(&s->notes, run->row));
}

const char *run_kept(const study *s, const study_run *run) {
    return text_at(s, column_get(&s->kept, run->row));
}

static const study_run *first_run_from(const study_instance *instance, uint32_t solver) {
    const study_run *first = instance->runs;
    for (size_t left = instance->run_count; left > 0;) {
        size_t half = left / 2;
        bool before = first[half].solver < solver;
        first += before ? half + 1 : 0;
        left = before ? left - half - 1 : half;
    }
    return first;
}

outcome outcome_at(const puzzle *p, size_t instance, size_t solver) {
    outcome o = {.study = p->study, .instance = &p->instances[instance]};
    uint32_t number = p->solvers[solver].number;
    const study_run *end = o.instance->runs + o.instance->run_count;
    for (const study_run *run = first_run_from(o.instance, number);
         run < end && run->solver == number; run++) {
        o.runs = o.run_count++ == 0 ? run : o.runs;
        o.status = run->status > o.status ? run->status : o.status;
        o.disputed |= run->disputed;
    }
    return o;
}

static double median_of_repeats(outcome o, metric m) {
    if (o.run_count == 1) {
        return run_value(o.study, o.runs, m);
    }
    double few[FEW_REPEATS];
    sample values = {o.run_count <= FEW_REPEATS ? few : checked_calloc(o.run_count, sizeof *few),
                     0};
    for (size_t i = 0; i < o.run_count; i++) {
        values.values[values.count] = run_value(o.study, &o.runs[i], m);
        values.count += isnan(values.values[values.count]) ? 0 : 1;
    }
    double median = sample_take_median(&values);
    if (values.values != few) {
        free(values.values);
    }
    return median;
}

double outcome_value(outcome o, metric m) {
    if (m != METRIC_COST_RATIO) {
        return median_of_repeats(o, m);
    }
    return cost_over_best(o, median_of_repeats(o, METRIC_COST));
}

double cost_over_best(outcome o, double cost) {
    sb_decimal best = best_known(o.instance);
    if (isnan(cost) || costs_agree((sb_decimal){cost, o.runs->decimals}, best)) {
        return isnan(cost) ? NAN : 1;
    }
    return best.value > 0 && best.value < NO_SOLUTION && !o.disputed ? cost / best.value : NAN;
}

const study_solution *run_solutions(const study *s, const study_run *run, size_t *count) {
    const study_solution *all = s->solutions.items;
    size_t first = 0;
    for (size_t end = s->solutions.count; first < end;) {
        size_t middle = (first + end) / 2;
        bool is_before = s->runs + all[middle].run < run;
        first = is_before ? middle + 1 : first;
        end = is_before ? end : middle;
    }
    for (*count = 0;
         first + *count < s->solutions.count && s->runs + all[first + *count].run == run;) {
        ++*count;
    }
    return *count > 0 ? all + first : NULL;
}

double finished_value(const puzzle *p, size_t instance, size_t solver, metric m) {
    outcome o = outcome_at(p, instance, solver);
    return outcome_finished(o) ? outcome_value(o, m) : NAN;
}
