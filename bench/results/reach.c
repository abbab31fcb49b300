#include "results/reach.h"

const char *const fate_names[FATE_COUNT] = {
    [FATE_NOT_RUN] = "not run", [FATE_FINISHED] = "finished", [FATE_TIMEOUT] = "timeout",
    [FATE_MEMOUT] = "memout",   [FATE_TABLES] = "tables",     [FATE_CRASHED] = "crashed",
    [FATE_WRONG] = "wrong",     [FATE_DISK] = "disk",         [FATE_UNKNOWN] = "unknown",
};

run_fate fate_within(double budget, run_status status, double search_bytes, double table_bytes) {
    if (status_failed(status)) {
        return status == STATUS_WRONG ? FATE_WRONG : FATE_CRASHED;
    }
    if (table_bytes >= budget) {
        return FATE_TABLES;
    }
    if (status == STATUS_MEMOUT || search_bytes + (table_bytes > 0 ? table_bytes : 0) > budget) {
        return FATE_MEMOUT;
    }
    return status == STATUS_TIMEOUT   ? FATE_TIMEOUT
           : status == STATUS_UNKNOWN ? FATE_UNKNOWN
                                      : FATE_FINISHED;
}

void score_add(step_score *score, run_fate fate) {
    score->instances++;
    score->counts[fate]++;
}

bool score_passes(const step_score *score) {
    return score->counts[FATE_FINISHED] > score->instances / 2 && score->counts[FATE_WRONG] == 0;
}

size_t score_misses_left(const step_score *score) {
    size_t possible = score->counts[FATE_FINISHED] + score->counts[FATE_NOT_RUN];
    size_t half = score->instances / 2;
    return possible > half && score->counts[FATE_WRONG] == 0 ? possible - half : 0;
}

run_fate score_cause(const step_score *score) {
    run_fate cause = FATE_TIMEOUT;
    for (run_fate fate = FATE_UNKNOWN; fate < FATE_WRONG; fate++) {
        cause = score->counts[fate] >= score->counts[cause] ? fate : cause;
    }
    return score->counts[FATE_WRONG] > 0 ? FATE_WRONG : cause;
}
