#include "process/attempt.h"

#include <stdarg.h>
#include <stdlib.h>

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
    attempt->status = (run_status)attempt->found.result.status;
    if (attempt->found.broke_interface || (unsigned)attempt->status > STATUS_MEMOUT) {
        conclude(attempt, STATUS_CRASHED, "its solve() returned something that is no sb_status");
    } else if (!status_finished(attempt->status)) {
        const sb_error *trouble = &attempt->found.trouble;
        conclude(attempt, attempt->found.crashed ? STATUS_CRASHED : attempt->status, "%.*s",
                 (int)sizeof trouble->cause, trouble->cause);
    }
}

void attempt_free(run_attempt *attempt) {
    free(attempt->found.result.answer.moves);
    free(attempt->output.bytes);
    free(attempt->errors.bytes);
}
