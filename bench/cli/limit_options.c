#include "cli/limit_options.h"

#include "cli/arguments.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    OPTION_MEMORY_LIMIT = 256,
    OPTION_NODE_LIMIT,
    OPTION_TIME_LIMIT,
    OPTION_CPU_LIMIT,
    OPTION_DISK_LIMIT,
    OPTION_SCRATCH,
    OPTION_TABLE_TIME_LIMIT,
    OPTION_TABLE_MEMORY_LIMIT,
};
enum { FIRST_TIME_OPTION = 2 };

static const struct argp_option options[] = {
    {"memory-limit", OPTION_MEMORY_LIMIT, "SIZE", 0, "Such as 512M; ends in 'memout'", 0},
    {"node-limit", OPTION_NODE_LIMIT, "N", 0, "States expanded; ends in 'timeout'", 0},
    [FIRST_TIME_OPTION] = {"time-limit", OPTION_TIME_LIMIT, "SECONDS", 0, "Wall-clock time", 0},
    {"cpu-limit", OPTION_CPU_LIMIT, "SECONDS", 0, "CPU time, on all its threads", 0},
    {"table-time-limit", OPTION_TABLE_TIME_LIMIT, "SECONDS", 0,
     "The time for building each shared table, which the other limits leave out (default: ten "
     "times the "
     "time limit, and at least 60)",
     0},
    {"table-memory-limit", OPTION_TABLE_MEMORY_LIMIT, "SIZE", 0,
     "The memory for building each shared table (default: what the machine allows)", 0},
    {0},
};

static const struct argp_option disk_options[] = {
    {"scratch", OPTION_SCRATCH, "DIR", 0,
     "The folder for states on disk (default: $TMPDIR, or else /var/tmp)", 0},
    {"disk-limit", OPTION_DISK_LIMIT, "SIZE", 0,
     "The most that one search keeps on disk (default: all that is free)", 0},
    {0},
};

static const char *scratch_argument(const struct argp_state *state, const char *path) {
    struct stat status;
    int fault = stat(path, &status) != 0         ? errno
                : !S_ISDIR(status.st_mode)       ? ENOTDIR
                : access(path, W_OK | X_OK) != 0 ? errno
                                                 : 0;
    if (fault != 0) {
        argp_error(state, "--scratch needs a folder to write in, but '%s' is none: %s", path,
                   strerror(fault));
    }
    return path;
}

static error_t parse_option(int key, char *text, struct argp_state *state) {
    run_limits *limits = state->input;
    switch (key) {
    case OPTION_MEMORY_LIMIT:
        limits->bytes = size_argument(state, "--memory-limit", text);
        return 0;
    case OPTION_NODE_LIMIT:
        limits->nodes = count_argument(state, "--node-limit", text, 1, INT64_MAX);
        return 0;
    case OPTION_TIME_LIMIT:
        limits->seconds = seconds_argument(state, "--time-limit", text);
        return 0;
    case OPTION_CPU_LIMIT:
        limits->cpu_seconds = seconds_argument(state, "--cpu-limit", text);
        return 0;
    case OPTION_DISK_LIMIT:
        limits->disk_bytes = size_argument(state, "--disk-limit", text);
        return 0;
    case OPTION_TABLE_TIME_LIMIT:
        limits->table_seconds = seconds_argument(state, "--table-time-limit", text);
        return 0;
    case OPTION_TABLE_MEMORY_LIMIT:
        limits->table_bytes = size_argument(state, "--table-memory-limit", text);
        return 0;
    case OPTION_SCRATCH:
        limits->scratch = scratch_argument(state, text);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

const struct argp limit_parser = {.options = options, .parser = parse_option};
const struct argp disk_parser = {.options = disk_options, .parser = parse_option};
const struct argp time_limit_parser = {.options = options + FIRST_TIME_OPTION,
                                       .parser = parse_option};
const struct argp memory_limit_parser = {
    .options = (const struct argp_option[]){{"memory-limit", OPTION_MEMORY_LIMIT, "SIZE", 0,
                                             "Such as 512M (default: what the machine allows)", 0},
                                            {0}},
    .parser = parse_option};
