#include "tools/answer_queue.h"

#include "base/memory.h"
#include "base/messages.h"
#include "base/moves.h"
#include "base/stop.h"
#include "results/record.h"

#include <inttypes.h>
#include <searchbench/own_puzzle.h>
#include <stdlib.h>
#include <string.h>

// A write per answer would cost more than a small solve, so answers are flushed this often.
#define FLUSH_SECONDS 0.05

typedef struct queued_answer {
    bool known;
    run_status status;
    sb_decimal lower_bound;
    sb_decimal cost; // Without an answer, of the best solution that was announced.
    sb_answer answer;
    char *trouble; // What ended the search, if its status does not say.
} queued_answer;

static void draw_solution(const sb_instance *instance, const sb_answer *answer) {
    const sb_domain *domain = instance->domain;
    if (domain->draw_solution) {
        domain->draw_solution(stdout, instance, answer);
        return;
    }
    uint8_t board[SB_MAX_CELLS];
    sb_start_board(instance, board);
    puts("Start");
    domain->draw(stdout, instance, board);
    for (int i = 0; i < answer->length; i++) {
        printf("\nMove %d of %d: ", i + 1, answer->length);
        sb_move_write(stdout, instance, board, answer->moves[i]);
        putchar('\n');
        domain->play(instance, board, answer->moves[i]);
        domain->draw(stdout, instance, board);
    }
    putchar('\n');
}

static void print_answer(const answer_queue *queue, const sb_instance *instance,
                         const queued_answer *found) {
    if (queue->moves || sb_domain_has_costs(instance->domain)) {
        g_autofree char *moves = queue->moves ? moves_format(instance, &found->answer) : NULL;
        printf("%s%s%s\n", cost_text(found->cost).text, moves && *moves ? " " : "",
               moves ? moves : "");
    } else {
        instance->domain->write_answer(stdout, instance, &found->answer);
    }
    if (queue->show) {
        draw_solution(instance, &found->answer);
    }
}

static void explain(const answer_queue *queue, size_t index, const queued_answer *found) {
    static const char *const causes[STATUS_COUNT] = {
        [STATUS_TIMEOUT] = "met the time or node limit",
        [STATUS_MEMOUT] = "met the memory limit",
        [STATUS_UNKNOWN] = "has no answer: the solver gave up",
        [STATUS_CRASHED] = "has no answer: the plugin's solve() returned no sb_status",
    };
    const sb_instance *instance = &queue->file->corpus.instances[index];
    progress_clear();
    if (found->status == STATUS_WRONG) {
        message_at(queue->file->path, instance->line,
                   "the solver's moves for instance %zu do not lead to the goal", index + 1);
        return;
    }
    char bound[160] = "";
    if (found->lower_bound.value > 0 && !status_failed(found->status)) {
        snprintf(bound, sizeof bound,
                 sb_domain_has_costs(instance->domain) ? "; a solution's cost is at least %s"
                                                       : "; a solution needs at least %s moves",
                 cost_text(found->lower_bound).text);
    }
    if (found->known && found->cost.value >= 0) {
        snprintf(bound + strlen(bound), sizeof bound - strlen(bound),
                 "; the best that it found costs %s", cost_text(found->cost).text);
    }
    const char *cause = found->known ? causes[found->status] : "was interrupted";
    message_at(queue->file->path, instance->line, "instance %zu %s%s%s", index + 1,
               found->trouble ? "has no answer: " : "", found->trouble ? found->trouble : cause,
               bound);
}

static void print_next(answer_queue *queue) {
    size_t index = queue->printed++;
    const queued_answer *found = &queue->answers[index];
    if (found->known && status_finished(found->status)) {
        print_answer(queue, &queue->file->corpus.instances[index], found);
    } else {
        puts(status_names[found->known ? found->status : STATUS_TIMEOUT]);
        explain(queue, index, found);
        queue->any_failed |= status_failed(found->status);
    }
    free(found->answer.moves);
    free(found->trouble);
}

// An instance that later answers wait for gets a line, so that those keep their places.
static void print_all_known(answer_queue *queue) {
    size_t end = queue->file->corpus.count;
    while (end > queue->printed && !queue->answers[end - 1].known) {
        end--;
    }
    while (queue->printed < end) {
        print_next(queue);
    }
}

// The solvers are not asked to stop, as one that builds a table would not hear it.
static double tick(void *context) {
    answer_queue *queue = context;
    pthread_mutex_lock(&queue->lock);
    if (stop_requested()) {
        progress_clear();
        print_all_known(queue);
        stop_pass_signal_on();
    }
    fflush(stdout);
    pthread_mutex_unlock(&queue->lock);
    return FLUSH_SECONDS;
}

void queue_open(answer_queue *queue) {
    queue->answers = checked_calloc(queue->file->corpus.count, sizeof *queue->answers);
    pthread_mutex_init(&queue->lock, NULL);
    stop_on_signals();
    ticker_start(&queue->ticker, FLUSH_SECONDS, tick, queue);
}

void queue_close(answer_queue *queue) {
    ticker_stop(&queue->ticker);
    free(queue->answers);
    stop_pass_signal_on();
}

static queued_answer checked_answer(const sb_instance *instance, const sb_findings *found,
                                    sb_decimal best) {
    const sb_result *result = &found->result;
    queued_answer queued = {.known = true,
                            .status = status_found(found),
                            .lower_bound = cost_of(instance->domain, found->lower_bound),
                            .cost = result->status == SB_UNSOLVABLE ? NO_COST : best,
                            .answer = result->answer};
    if (queued.status == STATUS_SOLVED) {
        queued.cost = cost_of(instance->domain, sb_solution_cost(instance, result->answer.moves,
                                                                 result->answer.length));
        queued.status = queued.cost.value < 0 ? STATUS_WRONG : STATUS_SOLVED;
    }
    if (!status_finished(queued.status) && *found->trouble.cause) {
        queued.trouble = checked_strdup(found->trouble.cause);
    }
    return queued;
}

void queue_put(answer_queue *queue, size_t index, const sb_findings *found, sb_decimal best) {
    const sb_corpus *corpus = &queue->file->corpus;
    queued_answer queued = checked_answer(&corpus->instances[index], found, best);
    pthread_mutex_lock(&queue->lock);
    queue->answers[index] = queued;
    while (queue->printed < corpus->count && queue->answers[queue->printed].known) {
        print_next(queue);
    }
    if (queue->eager) {
        fflush(stdout);
    }
    pthread_mutex_unlock(&queue->lock);
}
