#include "process/attempt.h"

#include "base/memory.h"
#include "base/messages.h"
#include "base/moves.h"
#include "base/pattern.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

void conclude(run_attempt *attempt, run_status status, const char *format, ...) {
    attempt->status = status;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(attempt->note, sizeof attempt->note, format, arguments);
    va_end(arguments);
    for (char *at = attempt->note; *at; at++) {
        if (*at < ' ' || *at > '~') {
            *at = '?';
        }
    }
}

void conclude_search(run_attempt *attempt) {
    attempt->has_moves = true;
    attempt->status = status_found(&attempt->found);
    if (attempt->status == STATUS_CRASHED && !attempt->found.crashed) {
        conclude(attempt, STATUS_CRASHED, "its solve() returned something that is no sb_status");
    } else if (!status_finished(attempt->status)) {
        const sb_error *trouble = &attempt->found.trouble;
        conclude(attempt, attempt->status, "%.*s", (int)sizeof trouble->cause, trouble->cause);
    }
}

void attempt_free(run_attempt *attempt) {
    free(attempt->found.result.answer.moves);
    free(attempt->output.bytes);
    free(attempt->errors.bytes);
}

#define SPACES " \t\r\n"

// `solve` prints one of these words in place of an answer.
static bool take_limit(captured_text text, run_attempt *attempt) {
    int length = 0;
    const char *line = last_line(text, &length);
    for (run_status status = STATUS_TIMEOUT; status <= STATUS_UNKNOWN; status++) {
        const char *word = status_names[status];
        if ((size_t)length == strlen(word) && strncasecmp(line, word, strlen(word)) == 0) {
            conclude(attempt, status, "the program said so");
            return true;
        }
    }
    return false;
}

// Where answers have moves, a pattern may still pick out the number alone.
static void take_text(captured_text text, bool picked, const sb_instance *instance,
                      run_attempt *attempt) {
    sb_answer *answer = &attempt->found.result.answer;
    sb_error error = {0};
    bool with_moves = instance->domain->answers_have_moves;
    attempt->has_moves = with_moves && instance->domain->parse_answer(text.bytes, text.length,
                                                                      instance, answer, &error);
    attempt->cost = (sb_decimal){answer->length, SB_EXACT};
    if (attempt->has_moves ||
        ((picked || !with_moves) &&
         sb_cost_parse(instance->domain, text.bytes, text.length, &attempt->cost,
                       with_moves ? &(sb_error){0} : &error))) {
        attempt->status = attempt->cost.value < 0 ? STATUS_UNSOLVABLE : STATUS_SOLVED;
    } else if (!take_limit(text, attempt)) {
        conclude(attempt, STATUS_CRASHED, "%s is not an answer: %s%s",
                 picked ? "what --answer found" : "its output", error.cause,
                 picked || text.length == 0 ? "" : " (--answer finds one among other output)");
    }
}

static void take_answer(const external_solver *external, const sb_instance *instance,
                        run_attempt *attempt) {
    if (!external->program.answer) {
        take_text(attempt->output, false, instance, attempt);
        return;
    }
    g_autofree char *picked =
        pattern_find(external->program.answer, attempt->output.bytes, attempt->output.length);
    if (picked) {
        take_text((captured_text){picked, strlen(picked)}, true, instance, attempt);
    } else if (!take_limit(attempt->output, attempt)) {
        conclude(attempt, STATUS_CRASHED, "nothing in its standard output matches --answer");
    }
}

// With no --answer, a cost may stand first in the output.
static void take_answer_with_moves(const external_solver *external, const sb_instance *instance,
                                   run_attempt *attempt) {
    captured_text output = attempt->output;
    g_autofree char *text = pattern_find(external->program.moves, output.bytes, output.length);
    const char *first = output.bytes + strspn(output.bytes, SPACES);
    if (external->program.answer) {
        take_answer(external, instance, attempt);
    } else if (first != (text ? strstr(output.bytes, text) : NULL) &&
               sb_cost_parse(instance->domain, first, strcspn(first, SPACES), &attempt->cost,
                             &(sb_error){0})) {
        attempt->status = attempt->cost.value < 0 ? STATUS_UNSOLVABLE : STATUS_SOLVED;
    } else if (!take_limit(output, attempt)) {
        attempt->cost = NO_COST;
    }
    sb_answer *answer = &attempt->found.result.answer;
    const char *rest = NULL;
    if (attempt->status == STATUS_SOLVED && !attempt->has_moves) {
        attempt->has_moves = moves_parse(instance, text ? text : "", attempt->cost, answer, &rest);
        sb_decimal cost = cost_of(
            instance->domain,
            attempt->has_moves ? sb_solution_cost(instance, answer->moves, answer->length) : 0);
        if (!attempt->has_moves && !text) {
            conclude(attempt, STATUS_CRASHED, "nothing in its standard output matches --moves");
        } else if (!attempt->has_moves) {
            conclude(attempt, STATUS_WRONG, "its moves %s%.60s",
                     *rest ? "cannot be played from here: " : "end short of the goal", rest);
        } else if (attempt->cost.value >= 0 && !costs_agree(cost, attempt->cost)) {
            conclude(attempt, STATUS_WRONG, "answered %s but its moves cost %s",
                     cost_text(attempt->cost).text, cost_text(cost).text);
        }
    }
}

void external_take_answer(const external_solver *external, const sb_instance *instance,
                          run_attempt *attempt) {
    (external->program.moves ? take_answer_with_moves : take_answer)(external, instance, attempt);
}

char *external_counter(const run_attempt *attempt, const char *name, const char *pattern) {
    char *found = pattern_find(pattern, attempt->output.bytes, attempt->output.length);
    found = found ? found : pattern_find(pattern, attempt->errors.bytes, attempt->errors.length);
    if (!found) {
        return NULL;
    }
    const char *start = found + strspn(found, SPACES "+");
    size_t length = strspn(start, "0123456789.eE+-");
    char *end = NULL;
    strtod(start, &end);
    bool is_number = length > 0 && end == start + length && !end[strspn(end, SPACES)];
    char *number = is_number ? checked(strndup(start, length)) : NULL;
    if (!is_number) {
        progress_tell_once(name, "its --counter found text that is not a number such as 1234.5, "
                                 "and leaves those cells empty");
    }
    free(found);
    return number;
}
