#include "results/header.h"

#include "base/memory.h"
#include "base/names.h"
#include "base/strings.h"
#include "results/cell_parse.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool is_declared_column(const char *name) {
    return strncasecmp(name, PARAMETER_PREFIX, strlen(PARAMETER_PREFIX)) == 0 ||
           strncasecmp(name, COUNTER_PREFIX, strlen(COUNTER_PREFIX)) == 0;
}

// A key may have capitals of its own, but a prefix in capitals shows that all were added.
static char *extra_name(const char *cell) {
    char *name = checked_strdup(unguarded(cell));
    if (is_declared_column(name) && isupper((unsigned char)*name)) {
        for (char *at = name; *at; at++) {
            *at = (char)tolower((unsigned char)*at);
        }
    }
    return name;
}

// "Peak Bytes" is peak_bytes.
static bool spells(const char *cell, const char *name) {
    for (; *name; cell++, name++) {
        if (tolower((unsigned char)*cell) != *name && (*cell != ' ' || *name != '_')) {
            return false;
        }
    }
    return *cell == '\0';
}

static size_t find_column(const row_layout *layout, const char *name) {
    for (size_t i = 0; i < layout->column_count; i++) {
        if (spells(name, layout->columns[i].name)) {
            return i;
        }
    }
    return ABSENT;
}

// A user's own column that has no name, or another's, gets one so that its cells can be kept.
static bool settle_extra_names(file_header *header, sb_error *error) {
    name_table seen = {0};
    bool sound = true;
    for (size_t i = 0; sound && i < header->extra_count; i++) {
        char **name = &header->extra_names[i];
        if (is_declared_column(*name)) {
            sound = (is_utf8(*name) || refuse(error, "the header is not UTF-8")) &&
                    (names_find(&seen, *name) == NO_NAME ||
                     refuse(error, "two columns are named %.40s", *name));
        }
        while (**name == '\0' || names_find(&seen, *name) != NO_NAME) {
            char *numbered = checked_format("%s#%zu", *name, header->cell_of_extra[i] + 1);
            free(*name);
            *name = numbered;
        }
        names_add(&seen, *name);
    }
    names_free(&seen);
    return sound;
}

static bool is_in_order(const file_header *header, const row_layout *layout, size_t width) {
    size_t last = layout->column_count - 1;
    bool in_order = width == layout->column_count + header->extra_count;
    for (size_t i = 0; i <= last; i++) {
        in_order &= header->cell_of_column[i] == (i < last ? i : width - 1);
    }
    return in_order;
}

bool header_read(file_header *header, const row_layout *layout, const char *const *cells,
                 size_t count, sb_error *error) {
    header->cell_of_extra = checked_calloc(count, sizeof *header->cell_of_extra);
    header->extra_names = checked_calloc(count, sizeof *header->extra_names);
    header->extra_texts = checked_calloc(count, sizeof *header->extra_texts);
    for (size_t i = 0; i < layout->column_count; i++) {
        header->cell_of_column[i] = ABSENT;
    }
    for (size_t cell = 0; cell < count; cell++) {
        size_t i = find_column(layout, cells[cell]);
        if (i != ABSENT && header->cell_of_column[i] != ABSENT) {
            return refuse(error, "two columns are named %s", layout->columns[i].name);
        }
        if (i != ABSENT) {
            header->cell_of_column[i] = cell;
        } else if (layout->extras_offset != 0) {
            header->cell_of_extra[header->extra_count] = cell;
            header->extra_names[header->extra_count++] = extra_name(cells[cell]);
        }
    }
    for (size_t i = 0; i < layout->column_count; i++) {
        if (header->cell_of_column[i] == ABSENT && layout->columns[i].required) {
            return refuse(error, "no column is named %s; the first row must be the header",
                          layout->columns[i].name);
        }
    }
    header->width = count;
    header->in_order = is_in_order(header, layout, count);
    return settle_extra_names(header, error);
}

void header_free(file_header *header) {
    for (size_t i = 0; i < header->extra_count; i++) {
        free(header->extra_names[i]);
    }
    free(header->extra_names);
    free(header->extra_texts);
    free(header->cell_of_extra);
}
