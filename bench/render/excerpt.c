#include "render/excerpt.h"

#include "base/memory.h"
#include "render/text.h"

#include <stdlib.h>

static void copy_row(table *to, table *from, size_t row) {
    const table_cell *cells = table_row(from, row);
    for (size_t col = 0; col < from->column_count; col++) {
        table_cell *copy = APPEND(to->cells, to->cell_count);
        *copy = cells[col];
        copy->text = copy->text != NULL ? checked_strdup(copy->text) : NULL;
    }
}

// Among equals, the first. There are more rows than `wanted`.
static void copy_heaviest_rows(table *to, table *from, size_t wanted) {
    const row_maker *maker = &from->maker;
    double *weights = checked_calloc(maker->count, sizeof *weights);
    for (size_t row = 0; row < maker->count; row++) {
        weights[row] = maker->weigh(maker->context, row);
    }
    sample_sort(&(sample){weights, maker->count});
    double least = wanted > 0 ? weights[maker->count - wanted] : INFINITY;
    size_t equals_left = 0;
    for (size_t i = maker->count - wanted; i < maker->count; i++) {
        equals_left += weights[i] == least;
    }
    free(weights);
    for (size_t row = 0; row < maker->count; row++) {
        double weight = maker->weigh(maker->context, row);
        if (weight > least || (weight == least && equals_left > 0)) {
            equals_left -= weight == least;
            copy_row(to, from, row);
        }
    }
}

table *table_excerpt(table *t, size_t most_rows) {
    table *copy = table_new(NULL, t->name, t->title);
    copy->key_columns = t->key_columns;
    text_append(&copy->caption, "%s", t->caption);
    for (const table_column *from = t->columns; from < t->columns + t->column_count; from++) {
        table_column *added = table_add_column(copy, from->key, from->title, from->unit);
        added->marked = from->marked;
        added->series = from->series;
    }
    size_t count = table_row_count(t);
    bool weighed = most_rows < count && t->maker.weigh != NULL;
    if (weighed) {
        copy_heaviest_rows(copy, t, most_rows);
    }
    for (size_t row = 0; !weighed && row < count && row < most_rows; row++) {
        copy_row(copy, t, row);
    }
    if (most_rows < count) {
        text_append(&copy->caption,
                    " Only %s of %s rows are here, the %s ones; the CSV file in the report's "
                    "folder has all.",
                    quantity((double)most_rows, UNIT_COUNT).text,
                    quantity((double)count, UNIT_COUNT).text,
                    weighed ? t->maker.heaviest : "first");
    }
    return copy;
}
