#include "run/outcome.h"

#include <stdarg.h>

void conclude(run_outcome *outcome, run_status status, const char *format, ...) {
    outcome->status = status;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(outcome->note, sizeof outcome->note, format, arguments);
    va_end(arguments);
    for (char *at = outcome->note; *at; at++) {
        if (*at < ' ' || *at > '~') {
            *at = '?';
        }
    }
}
