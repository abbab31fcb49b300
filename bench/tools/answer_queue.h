// Prints the answers of `solve` in input order. They reach the file within a moment, however long
// the next instance takes, and an interrupt loses none that is known.
#ifndef BENCH_TOOLS_ANSWER_QUEUE_H
#define BENCH_TOOLS_ANSWER_QUEUE_H

#include "base/clock.h"
#include "base/corpus.h"

#include <searchbench/search.h>

typedef struct answer_queue {
    const corpus_file *file;
    bool show;
    bool moves;
    bool eager; // Each answer is written at once, as the solver might crash.

    pthread_mutex_t lock;
    ticker_thread ticker;
    struct queued_answer *answers;
    size_t printed;
    bool any_failed; // A solution did not replay, or a plugin broke its interface.
} answer_queue;

// The caller fills the first three members, and zeroes the rest.
void queue_open(answer_queue *queue);
void queue_close(answer_queue *queue);

// Replays the solution, and takes over its moves. `best` is the cost of any that was announced. Any
// thread may call it.
void queue_put(answer_queue *queue, size_t index, const sb_findings *found, sb_decimal best);

#endif
