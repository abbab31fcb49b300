#include "base/pattern.h"

#include "base/memory.h"

#include <glib.h>
#include <regex.h>
#include <stdlib.h>
#include <string.h>

#define IN_BRACKETS "\\[\\^?\\]?(?:\\[:\\w+:\\]|\\\\d|[^]\\\\])*"

// Earlier releases took POSIX patterns with \d, in which the longest alternative wins and [^x]
// keeps to its line. One that uses nothing else keeps that meaning.
static bool is_posix(const char *pattern) {
    return g_regex_match_simple("^(?:" IN_BRACKETS "\\\\?\\]|\\\\[^A-Za-z0]|\\\\[dwWsSbB]|"
                                "[*+?}(](?!\\?)|[^[\\\\*+?}(])*$",
                                pattern, G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0) &&
           !g_regex_match_simple(IN_BRACKETS "\\\\\\][^[]*\\]", pattern, G_REGEX_RAW, 0);
}

// Spells out the \d in a bracket expression or an escape.
static gboolean spell_digits(const GMatchInfo *match, GString *spelled, void *unused) {
    (void)unused;
    g_autofree char *part = g_match_info_fetch(match, 0);
    GString *text = g_string_new(part);
    g_string_replace(text, "\\d", *part == '[' ? "0-9" : "[0-9]", 0);
    g_string_append(spelled, text->str);
    g_string_free(text, true);
    return false;
}

static bool compile_posix(regex_t *compiled, const char *pattern) {
    if (!is_posix(pattern)) {
        return false;
    }
    GRegex *parts = g_regex_new("\\\\.|" IN_BRACKETS, G_REGEX_RAW, 0, NULL);
    g_autofree char *spelled =
        g_regex_replace_eval(parts, pattern, -1, 0, 0, spell_digits, NULL, NULL);
    bool is_sound = regcomp(compiled, spelled, REG_EXTENDED | REG_NEWLINE) == 0;
    g_regex_unref(parts);
    return is_sound;
}

static GRegex *compile(const char *pattern, GError **error) {
    return g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_NEWLINE_LF, 0, error);
}

void pattern_check(const char *option, const char *pattern) {
    if (!*pattern || !g_utf8_validate(pattern, -1, NULL)) {
        die(EXIT_USAGE, "%s takes NAME=REGEX, with a REGEX in UTF-8", option);
    }
    regex_t posix;
    if (compile_posix(&posix, pattern)) {
        regfree(&posix);
        return;
    }
    GError *error = NULL;
    GRegex *compiled = compile(pattern, &error);
    if (!compiled) {
        die(EXIT_USAGE, "%s: '%s' is not a regular expression: %s", option, pattern,
            strrchr(error->message, ':') ? strrchr(error->message, ':') + 2 : error->message);
    }
    g_regex_unref(compiled);
}

// In UTF-8, with every line end as LF, and no NUL.
static char *plain_lines(const char *text, size_t length) {
    g_autofree char *lines = checked_calloc(length + 1, 1);
    char *end = lines;
    for (size_t i = 0; i < length; i++) {
        if (text[i] != '\r' || i + 1 == length || text[i + 1] != '\n') {
            *end++ = (char)(text[i] == '\r' || text[i] == '\0' ? '\n' : text[i]);
        }
    }
    char *valid = g_utf8_make_valid(lines, -1);
    return valid;
}

static regmatch_t last_posix_group(const regex_t *compiled, const char *lines) {
    regoff_t end = (regoff_t)strlen(lines);
    regmatch_t last = {0, 0};
    regmatch_t found[2] = {{0, end}};
    while (found[0].rm_so < end && regexec(compiled, lines, 2, found, REG_STARTEND) == 0) {
        regmatch_t group = found[compiled->re_nsub > 0];
        last = group.rm_eo > group.rm_so ? group : last;
        found[0] = (regmatch_t){found[0].rm_eo + (found[0].rm_eo == found[0].rm_so), end};
    }
    return last;
}

static regmatch_t last_group(const GRegex *compiled, const char *lines) {
    regmatch_t last = {0, 0};
    GMatchInfo *match = NULL;
    for (bool found = g_regex_match(compiled, lines, 0, &match); found;
         found = g_match_info_next(match, NULL)) {
        regmatch_t group = {0, 0};
        g_match_info_fetch_pos(match, g_regex_get_capture_count(compiled) > 0, &group.rm_so,
                               &group.rm_eo);
        last = group.rm_eo > group.rm_so ? group : last;
    }
    g_match_info_free(match);
    return last;
}

char *pattern_find(const char *pattern, const char *text, size_t length) {
    g_autofree char *lines = plain_lines(text, length);
    regmatch_t last = {0, 0};
    regex_t posix;
    GRegex *compiled = NULL;
    if (compile_posix(&posix, pattern)) {
        last = last_posix_group(&posix, lines);
        regfree(&posix);
    } else if ((compiled = compile(pattern, NULL))) {
        last = last_group(compiled, lines);
        g_regex_unref(compiled);
    }
    size_t size = (size_t)(last.rm_eo - last.rm_so);
    char *group = size > 0 ? checked(strndup(lines + last.rm_so, size)) : NULL;
    return group;
}
