// The reader of runs.csv and memory.csv: a row that it accepts is written as one that it accepts
// again, and as the same row.
#include "base/memory.h"
#include "fuzz.h"
#include "results/record.h"

typedef struct table {
    const row_layout *layout;
    char *text; // The header and one row.
    size_t length;
    size_t visits;
} table;

static table format_table(const row_layout *layout, const void *row) {
    table made = {.layout = layout};
    extra_cells extras =
        layout == &record_layout ? ((const run_record *)row)->extras : (extra_cells){0};
    made.text = header_format(layout, extras.names, extras.count);
    made.length = strlen(made.text);
    made.text = checked_realloc(made.text, made.length + row_size_bound(layout, row), 1);
    made.length += row_format(layout, row, made.text + made.length);
    return made;
}

static bool require_same_row(const void *row, void *context, sb_error *error) {
    (void)error;
    table *first = context;
    table second = format_table(first->layout, row);
    REQUIRE(second.length == first->length && memcmp(second.text, first->text, first->length) == 0);
    free(second.text);
    first->visits++;
    return true;
}

static bool require_round_trip(const void *row, void *layout, sb_error *error) {
    table first = format_table(layout, row);
    row_reader reader = {.visit = require_same_row, .context = &first};
    FILE *in = open_bytes(first.text, first.length);
    REQUIRE(rows_read(layout, in, &reader, error));
    REQUIRE(first.visits == 1);
    fclose(in);
    free(first.text);
    return true;
}

static void read_table(const row_layout *layout, bool appending, const uint8_t *data, size_t size) {
    row_reader reader = {
        .visit = require_round_trip, .context = (void *)layout, .require_line_end = appending};
    sb_error error = {0};
    FILE *in = open_bytes(data, size);
    if (rows_read(layout, in, &reader, &error)) {
        REQUIRE(reader.whole_bytes <= size);
    } else {
        require_explained(&error, size);
    }
    fclose(in);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    read_table(&record_layout, false, data, size);
    read_table(&record_layout, true, data, size);
    read_table(&sample_layout, false, data, size);
    return 0;
}
