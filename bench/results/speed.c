#include "results/speed.h"

#include "base/clock.h"
#include "base/files.h"
#include "base/memory.h"
#include "results/folder.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

// A short experiment needs a few timings soon; a longer one should not pay for so many.
#define LEAST_INTERVAL_S 0.01
#define USUAL_INTERVAL_S 0.05
#define SORTED_COUNT 500 // Folders are only comparable while this task stays as it is.

static const column speed_column = {"sort_s", 0, COLUMN_SECONDS, true, NULL};
static const row_layout speed_layout = {&speed_column, 1, sizeof(double), 0};

static int ascending(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

// Sorting has a search's mix of calls, copies and unpredictable branches, so it slows as one does.
static double time_a_sort(uint64_t *seed) {
    int numbers[SORTED_COUNT];
    for (size_t i = 0; i < SORTED_COUNT; i++) {
        *seed = *seed * 6364136223846793005U + 1;
        numbers[i] = (int)(*seed >> 40);
    }
    double start = seconds_on(CLOCK_THREAD_CPUTIME_ID);
    qsort(numbers, SORTED_COUNT, sizeof *numbers, ascending);
    return seconds_on(CLOCK_THREAD_CPUTIME_ID) - start;
}

void speed_gauge_poll(speed_gauge *gauge, double time) {
    if (time < gauge->due) {
        return;
    }
    gauge->started = gauge->count == 0 ? time : gauge->started;
    double elapsed = time - gauge->started;
    double interval = fmin(fmax(elapsed / 4, LEAST_INTERVAL_S), USUAL_INTERVAL_S);
    gauge->due = time + fmax(interval, elapsed / 1000);
    time_a_sort(&gauge->seed); // What the last run left in the caches must not count.
    *APPEND(gauge->timings, gauge->count) = time_a_sort(&gauge->seed);
}

static void write_timings(const speed_gauge *gauge, FILE *out) {
    if (ftell(out) == 0) {
        fprintf(out, "%s\n", speed_column.name);
    }
    char line[64];
    for (size_t i = 0; i < gauge->count; i++) {
        fwrite(line, 1, row_format(&speed_layout, &gauge->timings[i], line), out);
    }
}

// The timings only refine `compare`, so a full disk loses them and nothing else.
static void append_timings(const speed_gauge *gauge, const char *path) {
    FILE *out = fopen(path, "ae");
    if (out != NULL) {
        write_timings(gauge, out);
        if (!file_close(out)) {
            unlink(path);
        }
    }
}

void speed_gauge_save(speed_gauge *gauge, const char *folder) {
    g_autofree char *path = checked_format("%s/%s", folder, SPEED_FILE);
#pragma omp critical(speed_file)
    append_timings(gauge, path);
    free(gauge->timings);
}

static bool take_timing(const void *row, void *context, sb_error *error) {
    (void)error;
    speed_gauge *gauge = context;
    *APPEND(gauge->timings, gauge->count) = *(const double *)row;
    return true;
}

static void add_folder(speed_gauge *gauge, const char *folder) {
    if (folder_has(folder, SPEED_FILE)) {
        row_reader reader = {.visit = take_timing, .context = gauge};
        folder_read_rows(folder, SPEED_FILE, &speed_layout, &reader);
    }
}

speed_gauge speed_load(const char *folder) {
    speed_gauge gauge = {0};
    add_folder(&gauge, folder);
    return gauge;
}

void speed_join(const char *out, char *const *folders, size_t count) {
    speed_gauge gauge = {0};
    for (size_t i = 0; i < count; i++) {
        add_folder(&gauge, folders[i]);
    }
    if (gauge.count > 0) {
        output_file file = output_open(out, SPEED_FILE, "");
        write_timings(&gauge, file.stream);
        output_close(&file);
    }
    free(gauge.timings);
}
