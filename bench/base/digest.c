#include "base/digest.h"

#include "base/memory.h"

#include <endian.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

static XXH3_state_t *begin(void) {
    XXH3_state_t *state = checked(XXH3_createState());
    XXH3_128bits_reset(state);
    return state;
}

static digest finish(XXH3_state_t *state) {
    XXH128_hash_t hash = XXH3_128bits_digest(state);
    XXH3_freeState(state);
    digest result;
    snprintf(result.text, sizeof result.text, "%016" PRIx64 "%016" PRIx64, hash.high64, hash.low64);
    return result;
}

// One that fits an int takes four bytes, as in the digests of every release.
static void add_number(XXH3_state_t *state, int64_t number) {
    uint64_t bytes = htole64((uint64_t)number);
    XXH3_128bits_update(state, &bytes, number <= INT32_MAX ? sizeof(int32_t) : sizeof bytes);
}

// The same cells are another instance under other rules, which only a file's first lines tell.
static void add_variant(XXH3_state_t *state, const sb_instance *instance) {
    size_t length = 0;
    char *text = instance_text(instance, &length);
    XXH3_128bits_update(state, text, length);
    free(text);
}

digest digest_of_corpus(const corpus_file *file) {
    XXH3_state_t *state = begin();
    if (file->corpus.count > 0 && file->domain != sb_domain_named(file->domain->name)) {
        add_variant(state, file->corpus.instances);
    }
    for (size_t i = 0; i < file->corpus.count; i++) {
        const sb_instance *instance = &file->corpus.instances[i];
        add_number(state, instance->size);
        XXH3_128bits_update(state, instance->cells, instance->cell_count);
        if (file->lengths) {
            add_number(state, file->lengths[i]);
        }
    }
    return finish(state);
}

digest digest_of_instances(const corpus_file *file) {
    return digest_of_corpus(&(corpus_file){.domain = file->domain, .corpus = file->corpus});
}

digest digest_of_file(const char *path) {
    FILE *in = fopen(path, "re");
    if (!in) {
        return (digest){""};
    }
    XXH3_state_t *state = begin();
    char block[1 << 16];
    for (size_t length; (length = fread(block, 1, sizeof block, in)) > 0;) {
        XXH3_128bits_update(state, block, length);
    }
    fclose(in);
    return finish(state);
}

digest digest_of_text(const char *text) {
    XXH3_state_t *state = begin();
    XXH3_128bits_update(state, text, strlen(text));
    return finish(state);
}
