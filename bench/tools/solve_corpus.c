#include "tools/solve_corpus.h"

#include "base/machine.h"
#include "base/memory.h"

#include <omp.h>
#include <stdlib.h>

// A write per answer would cost more than a small solve, so answers are flushed this often.
#define FLUSH_SECONDS 0.05

typedef struct reply {
    bool known;
    bool wrong;
    sb_status status;
    int lower_bound;
    sb_answer answer;
} reply;

typedef struct batch {
    const corpus_file *file;
    const sb_solver *solver;
    const solve_options *options;
    reply *replies;
    size_t printed;
    double unflushed_seconds;
    bool any_wrong;
} batch;

static void draw_solution(const sb_instance *instance, const sb_answer *answer) {
    const sb_domain *domain = instance->domain;
    uint8_t board[SB_MAX_CELLS];
    sb_start_board(instance, board);
    puts("Start");
    domain->draw(stdout, instance, board);
    for (int i = 0; i < answer->length; i++) {
        printf("\nMove %d of %d: ", i + 1, answer->length);
        domain->write_move(stdout, instance, answer->moves[i]);
        putchar('\n');
        domain->play(instance, board, answer->moves[i]);
        domain->draw(stdout, instance, board);
    }
    putchar('\n');
}

static void explain_limit(const batch *work, size_t index, const char *limit) {
    const char *path = work->file->path;
    size_t line = work->file->corpus.instances[index].line;
    int bound = work->replies[index].lower_bound;
    if (bound > 0) {
        message_at(path, line, "instance %zu met the %s limit; a solution needs at least %d moves",
                   index + 1, limit, bound);
    } else {
        message_at(path, line, "instance %zu met the %s limit", index + 1, limit);
    }
}

static void print_reply(batch *work, size_t index) {
    const sb_instance *instance = &work->file->corpus.instances[index];
    const reply *found = &work->replies[index];
    if (found->wrong) {
        puts("wrong");
        message_at(work->file->path, instance->line,
                   "the solver's moves for instance %zu do not lead to the goal", index + 1);
        work->any_wrong = true;
    } else if (found->status == SB_TIMEOUT) {
        puts("timeout");
        explain_limit(work, index, "time or node");
    } else if (found->status == SB_MEMOUT) {
        puts("memout");
        explain_limit(work, index, "memory");
    } else {
        instance->domain->write_answer(stdout, instance, &found->answer);
        if (work->options->show) {
            draw_solution(instance, &found->answer);
        }
    }
}

static reply judge(const sb_instance *instance, const sb_result *result) {
    const sb_answer *answer = &result->answer;
    return (reply){
        .known = true,
        .wrong = result->status == SB_SOLVED &&
                 !sb_replays_to_goal(instance, answer->moves, answer->length),
        .status = result->status,
        .lower_bound = result->lower_bound,
        .answer = *answer,
    };
}

// Prints every answer that no longer waits for an earlier one.
static void deliver(batch *work, size_t index, reply found, double seconds) {
    work->replies[index] = found;
    for (; work->printed < work->file->corpus.count && work->replies[work->printed].known;
         work->printed++) {
        print_reply(work, work->printed);
        free(work->replies[work->printed].answer.moves);
    }
    work->unflushed_seconds += seconds;
    if (work->unflushed_seconds > FLUSH_SECONDS) {
        work->unflushed_seconds = 0;
        fflush(stdout);
    }
}

static sb_limits limits_for(const batch *work, int jobs, int threads) {
    sb_limits limits = work->options->limits;
    limits.bytes = limits.bytes ? limits.bytes : default_memory_limit(jobs);
    limits.threads = threads;
    return limits;
}

// An instance that outgrows its share of the machine is left for solve_in_turn(), which has all of
// it.
static void solve_together(batch *work, int jobs, int threads) {
    const sb_corpus *corpus = &work->file->corpus;
    sb_limits limits = limits_for(work, jobs, threads);
    omp_set_max_active_levels(2); // The job that builds a shared table has the others' cores too.
#pragma omp parallel for schedule(dynamic) num_threads(jobs)
    for (size_t i = 0; i < corpus->count; i++) {
        sb_result result;
        sb_solve(work->solver, &corpus->instances[i], &limits, &result);
        if (result.status != SB_MEMOUT || work->options->limits.bytes) {
            reply found = judge(&corpus->instances[i], &result);
#pragma omp critical(solve_output)
            deliver(work, i, found, result.wall_s);
        }
    }
}

static void solve_in_turn(batch *work, int threads) {
    const sb_corpus *corpus = &work->file->corpus;
    sb_limits limits = limits_for(work, 1, threads);
    while (work->printed < corpus->count) {
        const sb_instance *instance = &corpus->instances[work->printed];
        sb_result result;
        sb_solve(work->solver, instance, &limits, &result);
        deliver(work, work->printed, judge(instance, &result), result.wall_s);
    }
}

bool solve_corpus(const corpus_file *file, const sb_solver *solver, const solve_options *options) {
    size_t count = file->corpus.count;
    batch work = {.file = file, .solver = solver, .options = options};
    work.replies = checked_calloc(count, sizeof *work.replies);

    int jobs = options->jobs ? options->jobs : available_cores();
    int threads = options->limits.threads;
    if (!threads) {
        threads = solver->parallel ? available_cores() : jobs;
    }
    if (!solver->parallel && jobs > 1 && count > 1) {
        solve_together(&work, count < (size_t)jobs ? (int)count : jobs, threads);
    }
    if (work.printed < count) {
        solve_in_turn(&work, threads);
    }
    free(work.replies);
    return !work.any_wrong;
}
