#include "process/external.h"

#include "base/memory.h"
#include "base/pattern.h"
#include "base/progress.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define SPACES " \t\r\n"

// `solve` prints one of these words in place of an answer.
static bool take_limit(captured_text text, run_attempt *attempt) {
    int length = 0;
    const char *line = last_line(text, &length);
    for (run_status status = STATUS_TIMEOUT; status <= STATUS_MEMOUT; status++) {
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
    attempt->cost = answer->length;
    if (attempt->has_moves ||
        ((picked || !with_moves) && sb_cost_parse(text.bytes, text.length, &attempt->cost,
                                                  with_moves ? &(sb_error){0} : &error))) {
        attempt->status = attempt->cost == SB_UNSOLVABLE_LENGTH ? STATUS_UNSOLVABLE : STATUS_SOLVED;
    } else if (!take_limit(text, attempt)) {
        conclude(attempt, STATUS_CRASHED, "%s is not an answer: %s%s",
                 picked ? "what --answer found" : "its output", error.cause,
                 picked || text.length == 0 ? "" : " (--answer finds one among other output)");
    }
}

void external_take_answer(const external_solver *external, const sb_instance *instance,
                          run_attempt *attempt) {
    if (!external->answer) {
        take_text(attempt->output, false, instance, attempt);
        return;
    }
    char *picked = pattern_find(external->answer, attempt->output.bytes, attempt->output.length);
    if (picked) {
        take_text((captured_text){picked, strlen(picked)}, true, instance, attempt);
    } else if (!take_limit(attempt->output, attempt)) {
        conclude(attempt, STATUS_CRASHED, "nothing in its standard output matches --answer");
    }
    free(picked);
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
