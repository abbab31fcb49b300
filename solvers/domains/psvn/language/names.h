// Words with a number each, found whatever their case.
#ifndef SB_DOMAINS_PSVN_LANGUAGE_NAMES_H
#define SB_DOMAINS_PSVN_LANGUAGE_NAMES_H

#include "base/text.h"
#include "domains/psvn/language/arena.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

typedef struct psvn_word {
    const char *text;
    int length;
} psvn_word;

// For "%.*s" in a message.
#define QUOTED_WORD(word) min_int((word).length, 40), (word).text

typedef struct name_slot {
    psvn_word word; // Its text is NULL in a vacant slot.
    size_t scope;
    size_t number;
} name_slot;

typedef struct name_table {
    name_slot *slots;
    size_t slot_count;
} name_table;

static inline psvn_word last_word(const text_reader *reader) {
    return (psvn_word){reader->word, (int)reader->word_length};
}

static inline bool same_word(psvn_word a, psvn_word b) {
    return a.length == b.length && strncasecmp(a.text, b.text, (size_t)a.length) == 0;
}

static inline bool word_is(psvn_word word, const char *text) {
    return same_word(word, (psvn_word){text, (int)strlen(text)});
}

static inline name_table names_open(psvn_arena *arena, size_t most) {
    return (name_table){ARENA_ARRAY(arena, name_slot, 2 * most + 1), 2 * most + 1};
}

// The word's slot, or the vacant one where it belongs.
static inline name_slot *names_find(name_table table, psvn_word word, size_t scope) {
    uint64_t hash = scope;
    for (int i = 0; i < word.length; i++) {
        hash = (hash + (uint64_t)tolower((uint8_t)word.text[i])) * 0x9E3779B97F4A7C15U;
    }
    for (size_t at = (hash >> 32) * table.slot_count >> 32;; at = (at + 1) % table.slot_count) {
        name_slot *slot = &table.slots[at];
        if (slot->word.text == NULL || (slot->scope == scope && same_word(slot->word, word))) {
            return slot;
        }
    }
}

#endif
