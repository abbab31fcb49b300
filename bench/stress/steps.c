#include "stress/steps.h"

#include "base/catalogue.h"
#include "base/clock.h"
#include "base/machine.h"
#include "base/memory.h"
#include "base/run_limits.h"
#include "base/statistics.h"
#include "base/stop.h"
#include "results/manifest.h"
#include "tools/size_filter.h"

#include <pthread.h>
#include <searchbench/search.h>
#include <stdlib.h>
#include <string.h>

#define PATIENCE_S 0.1

typedef struct errand {
    void (*work)(void *context);
    void *context;
} errand;

static void *perform(void *argument) {
    errand task = *(errand *)argument;
    free(argument);
    task.work(task.context);
    return NULL;
}

static bool ends_soon(pthread_t thread) {
    struct timespec due = timespec_of(seconds_on(CLOCK_REALTIME) + PATIENCE_S);
    return pthread_timedjoin_np(thread, NULL, &due) == 0;
}

// The build of a shared table may not hear of a stop. So this waits only briefly after one, and
// then returns false and leaves `context` with the thread.
static bool errand_await(void (*work)(void *context), void *context) {
    errand *task = checked_calloc(1, sizeof *task);
    *task = (errand){work, context};
    pthread_t thread;
    int failure = pthread_create(&thread, NULL, perform, task);
    if (failure) {
        die(EXIT_FAILED, "cannot start a thread: %s", strerror(failure));
    }
    for (bool last_wait = false; !last_wait;) {
        last_wait = stop_requested();
        if (ends_soon(thread)) {
            return true;
        }
    }
    sb_tables_watch(NULL); // Its progress must not be drawn over what we print next.
    pthread_detach(thread);
    return false;
}

#define FIRST_STATES 30
#define WANTED_GROWTH 3 // From one step to the next.
#define LEAST_GROWTH 2  // Past the ladder.
#define MOST_GROWTH 5   // No search is followed further.
#define NEAR_ENOUGH 1.5
#define CUT_SHORT_PENALTY 8    // Such a search may be of any size.
#define MOST_VAIN_DRAWS 100    // In a row.
#define EFFORT_PER_INSTANCE 12 // All its draws together, in searches of the wanted size.
#define LEAST_EFFORT 4e4       // In states: small searches are cheap enough to be choosy.
#define MOST_CHANGES 500
#define SPARE_INSTANCES 96

// It holds all that its thread uses.
typedef struct drawing {
    sb_solver yardstick;
    sb_request request;
    sb_random random;
    sb_shape shape;
    bool on_ladder;
    double last_states;
    sb_corpus corpus; // The step's instances, and one more to try things on.
    size_t count;
    double states[MAX_STEP_INSTANCES];
    bool out_of_memory;
    bool found;
} drawing;

sb_shape step_shape(const sb_domain *domain, size_t number) {
    return domain->ladder[(number < domain->ladder_length ? number : domain->ladder_length) - 1];
}

static void copy_cells(sb_instance *to, const sb_instance *from) {
    memcpy(to->cells, from->cells, to->cell_count);
}

static bool is_in_step(const drawing *d, const sb_instance *trial) {
    for (size_t i = 0; i < d->count; i++) {
        if (memcmp(d->corpus.instances[i].cells, trial->cells, trial->cell_count) == 0) {
            return true;
        }
    }
    return false;
}

static search_size measure(drawing *d, const sb_instance *instance) {
    d->request.limits.nodes = (uint64_t)d->last_states * MOST_GROWTH;
    search_size size = search_measure(&d->yardstick, &d->request, instance);
    size.states = size.states > 0 ? size.states : 1;
    d->out_of_memory |= size.out_of_memory;
    return size;
}

static bool may_go_on(const drawing *d) {
    return !d->out_of_memory && !stop_requested();
}

static double median_states(const drawing *d) {
    double states[MAX_STEP_INSTANCES];
    memcpy(states, d->states, sizeof states);
    return sample_take_median(&(sample){states, d->count});
}

// Of some random instances, keeps those that come nearest to the wanted growth.
static void draw_on_rung(drawing *d) {
    sb_instance *trial = &d->corpus.instances[d->count];
    double wanted = d->last_states * WANTED_GROWTH;
    double effort_left = fmax(wanted * EFFORT_PER_INSTANCE, LEAST_EFFORT) * (double)d->count;
    double errors[MAX_STEP_INSTANCES] = {0};
    size_t worst = 0;
    for (size_t i = 0, last_kept = 0; i <= last_kept + MOST_VAIN_DRAWS && may_go_on(d); i++) {
        if (i >= d->count && (errors[worst] <= log(NEAR_ENOUGH) || effort_left <= 0)) {
            break;
        }
        sb_instance_generate(&d->random, d->shape, trial);
        search_size size = measure(d, trial);
        double states = (double)size.states;
        double error = is_in_step(d, trial)
                           ? INFINITY
                           : fabs(log(states * (size.cut_short ? CUT_SHORT_PENALTY : 1) / wanted));
        effort_left -= states;
        size_t place = i < d->count ? i : worst;
        if (i < d->count || error < errors[place]) {
            copy_cells(&d->corpus.instances[place], trial);
            d->states[place] = states;
            errors[place] = error;
            last_kept = i;
        }
        for (size_t other = 0; other < d->count; other++) {
            worst = errors[other] > errors[worst] ? other : worst;
        }
    }
}

// The last step may be larger than its searches were followed.
static void measure_last_step(drawing *d) {
    for (size_t cut_short = d->count; 2 * cut_short >= d->count && may_go_on(d);) {
        cut_short = 0;
        for (size_t i = 0; i < d->count; i++) {
            search_size size = measure(d, &d->corpus.instances[i]);
            d->states[i] = (double)size.states;
            cut_short += size.cut_short;
        }
        d->last_states = median_states(d);
    }
}

// Equal sizes are accepted too, which lets the changes cross plateaus.
static bool grow_instance(drawing *d, size_t place) {
    sb_instance *kept = &d->corpus.instances[place];
    sb_instance *trial = &d->corpus.instances[d->count];
    double least = d->last_states * LEAST_GROWTH;
    for (int i = 0; i < MOST_CHANGES && d->states[place] < least && may_go_on(d); i++) {
        copy_cells(trial, kept);
        trial->domain->mutate(&d->random, trial);
        if (is_in_step(d, trial)) {
            continue;
        }
        search_size size = measure(d, trial);
        if (!size.cut_short && (double)size.states >= d->states[place]) {
            copy_cells(kept, trial);
            d->states[place] = (double)size.states;
        }
    }
    return d->states[place] >= least;
}

// Most of the instances must grow, as most decide whether a solver passes.
static bool grow_past_ladder(drawing *d) {
    measure_last_step(d);
    size_t stuck = 0;
    for (size_t i = 0; i < d->count && 2 * stuck < d->count; i++) {
        stuck += !grow_instance(d, i);
    }
    return 2 * stuck < d->count;
}

static void draw(void *context) {
    drawing *d = context;
    if (d->on_ladder) {
        draw_on_rung(d);
    }
    d->found = (d->on_ladder || grow_past_ladder(d)) && may_go_on(d);
}

static sb_random random_for_step(uint64_t seed, size_t number) {
    sb_random series = {seed};
    sb_random own = {0};
    for (size_t i = 0; i < number; i++) {
        own.state = sb_random_next(&series);
    }
    return own;
}

static drawing *drawing_new(step_order order) {
    drawing *d = checked_calloc(1, sizeof *d);
    uint64_t last_states = order.last ? order.last_states : FIRST_STATES / WANTED_GROWTH;
    run_limits limits = {.bytes = default_memory_limit(1)};
    *d = (drawing){.yardstick = find_solver(SB_DEFAULT_SOLVER, order.domain),
                   .request = request_within(limits, 0),
                   .random = random_for_step(order.seed, order.number),
                   .shape = step_shape(order.domain, order.number),
                   .on_ladder = order.number <= order.domain->ladder_length,
                   .last_states = (double)last_states,
                   .count = order.instances};
    d->request.limits.cancel = stop_flag();
    for (size_t i = 0; i <= d->count; i++) {
        sb_error error = {0};
        if (!sb_corpus_generate(order.domain, &d->random, d->shape, &d->corpus, &error)) {
            die(EXIT_FAILED, "%s", error.cause);
        }
        if (order.last && !d->on_ladder && i < d->count) {
            copy_cells(&d->corpus.instances[i], &order.last->instances[i]);
        }
    }
    return d;
}

bool step_draw(step_order order, drawn_step *step) {
    drawing *d = drawing_new(order);
    if (!errand_await(draw, d)) {
        return false; // NOLINT(clang-analyzer-unix.Malloc): its thread still has it.
    }
    bool found = d->found;
    if (found) {
        free(d->corpus.instances[--d->corpus.count].cells);
        *step = (drawn_step){d->corpus, (uint64_t)median_states(d)};
    } else {
        sb_corpus_free(&d->corpus);
    }
    free(d);
    return found;
}

bool step_draw_spares(step_order order, sb_corpus *spares) {
    sb_random random = random_for_step(~order.seed, order.number);
    sb_error error = {0};
    for (size_t i = 0; i < SPARE_INSTANCES; i++) {
        if (!sb_corpus_generate(order.domain, &random, step_shape(order.domain, order.number),
                                spares, &error)) {
            die(EXIT_FAILED, "%s", error.cause);
        }
        // Random instances are often far easier than a step's, so every other is one of those,
        // changed.
        if (i % 2 == 0 && order.domain->mutate) {
            copy_cells(&spares->instances[i], &order.last->instances[i / 2 % order.last->count]);
            for (size_t changes = 1 + i / 32; changes > 0; changes--) {
                order.domain->mutate(&random, &spares->instances[i]);
            }
        }
    }
    return true;
}
