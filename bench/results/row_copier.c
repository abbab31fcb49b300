#include "results/row_copier.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void columns_gather(name_table *columns, const run_record *record) {
    for (size_t i = 0; i < record->extras.count; i++) {
        names_add(columns, record->extras.names[i]);
    }
}

row_copier copier_open(const char *folder, const name_table *columns) {
    row_copier copier = {.file = output_open(folder, RUNS_FILE, ""),
                         .columns = columns,
                         .texts = checked_calloc(columns->count, sizeof *copier.texts)};
    char *header =
        header_format(&record_layout, (const char *const *)columns->names, columns->count);
    fputs(header, copier.file.stream);
    free(header);
    return copier;
}

void copier_put(row_copier *copier, const run_record *record) {
    const extra_cells *extras = &record->extras;
    memset(copier->texts, 0, copier->columns->count * sizeof *copier->texts);
    for (size_t i = 0; i < extras->count; i++) {
        uint32_t place = names_find(copier->columns, extras->names[i]);
        if (place != NO_NAME) {
            copier->texts[place] = extras->texts[i];
        }
    }
    run_record copy = *record;
    copy.extras = (extra_cells){.count = copier->columns->count, .texts = copier->texts};
    size_t bound = row_size_bound(&record_layout, &copy);
    if (bound > copier->capacity) {
        copier->capacity = 2 * bound;
        copier->line = checked_realloc(copier->line, copier->capacity, 1);
    }
    fwrite(copier->line, 1, row_format(&record_layout, &copy, copier->line), copier->file.stream);
}

void copier_close(row_copier *copier) {
    output_close(&copier->file);
    free(copier->texts);
    free(copier->line);
}
