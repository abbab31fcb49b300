#include "base/pattern.h"

#include "base/memory.h"

#include <regex.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

// POSIX would take \d for the letter, and so match nothing in silence.
static char *with_digit_classes(const char *pattern) {
    char *spelled = checked_calloc(3 * strlen(pattern) + 1, 1);
    char *end = spelled;
    bool in_brackets = false;
    for (const char *at = pattern; *at; at++) {
        if (at[0] == '\\' && at[1] == 'd') {
            end = stpcpy(end, in_brackets ? "0-9" : "[0-9]");
            at++;
        } else if (at[0] == '\\' && at[1] && !in_brackets) {
            end = mempcpy(end, at++, 2);
        } else {
            in_brackets = *at == '[' || (in_brackets && (*at != ']' || at[-1] == ':'));
            *end++ = *at;
        }
    }
    return spelled;
}

static int compile(regex_t *compiled, const char *pattern) {
    char *spelled = with_digit_classes(pattern);
    int failure = regcomp(compiled, spelled, REG_EXTENDED | REG_NEWLINE);
    free(spelled);
    return failure;
}

void pattern_check(const char *option, const char *pattern) {
    regex_t compiled;
    int failure = compile(&compiled, pattern);
    if (failure) {
        char cause[128];
        regerror(failure, &compiled, cause, sizeof cause);
        die(EXIT_USAGE, "%s: '%s' is not a POSIX extended regular expression: %s", option, pattern,
            cause);
    }
    regfree(&compiled);
}

// With every line end as LF, and no NUL.
static char *plain_lines(const char *text, size_t length) {
    char *lines = checked_calloc(length + 1, 1);
    char *end = lines;
    for (size_t i = 0; i < length; i++) {
        if (text[i] != '\r' || i + 1 == length || text[i + 1] != '\n') {
            *end++ = (char)(text[i] == '\r' || text[i] == '\0' ? '\n' : text[i]);
        }
    }
    return lines;
}

char *pattern_find(const char *pattern, const char *text, size_t length) {
    regex_t compiled;
    if (compile(&compiled, pattern) != 0) {
        return NULL;
    }
    char *lines = plain_lines(text, length);
    regoff_t end = (regoff_t)strlen(lines);
    regmatch_t last = {0, 0};
    regmatch_t found[2] = {{0, end}};
    while (found[0].rm_so < end && regexec(&compiled, lines, 2, found, REG_STARTEND) == 0) {
        regmatch_t group = found[compiled.re_nsub > 0];
        last = group.rm_eo > group.rm_so ? group : last;
        found[0] = (regmatch_t){found[0].rm_eo + (found[0].rm_eo == found[0].rm_so), end};
    }
    size_t size = (size_t)(last.rm_eo - last.rm_so);
    char *group = size > 0 ? checked(strndup(lines + last.rm_so, size)) : NULL;
    free(lines);
    regfree(&compiled);
    return group;
}
