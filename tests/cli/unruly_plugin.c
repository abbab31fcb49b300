// Solvers that misbehave, each in one way, for the tests of `run`.
#include <searchbench/plugin.h>

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define MEBIBYTE ((size_t)1 << 20)
#define MOST_MEBIBYTES 1024
#define DELEGATED_NS 100000000
#define LONGEST_HANG_S 60

// A test builds it again with another value to get a changed plugin.
#ifndef BOGUS_LENGTH
#define BOGUS_LENGTH 3
#endif

static sb_status crash(sb_run *run, const sb_space *space) {
    (void)run, (void)space;
    raise(SIGABRT);
    return SB_UNSOLVABLE;
}

static sb_status quit(sb_run *run, const sb_space *space) {
    (void)run, (void)space;
    _exit(0);
}

static sb_status hang(sb_run *run, const sb_space *space) {
    (void)run, (void)space;
    sleep(LONGEST_HANG_S);
    return SB_UNSOLVABLE;
}

// Goes on until a limit or a stop ends it.
static sb_status idle(sb_run *run, const sb_space *space) {
    (void)space;
    while (sb_may_expand(run)) {
    }
    return SB_TIMEOUT;
}

// Takes memory behind the counted allocator's back.
static sb_status hoard(sb_run *run, const sb_space *space) {
    (void)run, (void)space;
    static char *volatile blocks[MOST_MEBIBYTES];
    for (size_t i = 0; i < MOST_MEBIBYTES; i++) {
        blocks[i] = malloc(MEBIBYTE);
        if (blocks[i]) {
            memset(blocks[i], 1, MEBIBYTE);
        }
    }
    return SB_UNSOLVABLE;
}

static sb_status deny(sb_run *run, const sb_space *space) {
    (void)run, (void)space;
    return SB_UNSOLVABLE;
}

static sb_status bogus(sb_run *run, const sb_space *space) {
    (void)space;
    sb_move *moves = sb_solution(run, BOGUS_LENGTH);
    if (!moves) {
        return SB_MEMOUT;
    }
    memset(moves, 0, BOGUS_LENGTH);
    return SB_SOLVED;
}

static sb_status boast(sb_run *run, const sb_space *space) {
    (void)space;
    sb_note_lower_bound(run, 1000);
    return SB_TIMEOUT;
}

static sb_status shrug(sb_run *run, const sb_space *space) {
    (void)run, (void)space;
    return (sb_status)-1;
}

static void *spend_cpu_time(void *unused) {
    struct timespec spent = {0};
    while (spent.tv_sec == 0 && spent.tv_nsec < DELEGATED_NS) {
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &spent);
    }
    return unused;
}

static sb_status delegate(sb_run *run, const sb_space *space) {
    (void)run, (void)space;
    pthread_t thread;
    if (pthread_create(&thread, NULL, spend_cpu_time, NULL) == 0) {
        pthread_join(thread, NULL);
    }
    return SB_TIMEOUT;
}

static const sb_plugin_solver solvers[] = {
    {.name = "crash", .summary = "Aborts", .solve = crash},
    {.name = "quit", .summary = "Exits", .solve = quit},
    {.name = "hang", .summary = "Ignores the deadline", .solve = hang},
    {.name = "idle", .summary = "Never finishes", .solve = idle},
    {.name = "hoard", .summary = "Ignores the budget", .solve = hoard},
    {.name = "deny", .summary = "Calls everything unsolvable", .solve = deny},
    {.name = "bogus", .summary = "Makes up moves", .solve = bogus},
    {.name = "boast", .summary = "Makes up a lower bound", .solve = boast},
    {.name = "shrug", .summary = "Returns no status", .solve = shrug},
    {.name = "delegate", .summary = "Works on another thread", .solve = delegate},
};

const sb_plugin searchbench_plugin = {
    .abi = SB_PLUGIN_ABI,
    .solvers = solvers,
    .solver_count = sizeof solvers / sizeof *solvers,
};
