#include "process/attempt.h"

#include <stdarg.h>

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
