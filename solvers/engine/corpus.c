// Reading and generating instances, the same way for every puzzle.
#include "base/compiler.h"
#include "base/data_file.h"
#include "base/text.h"
#include "base/variants.h"

#include <errno.h>
#include <searchbench/search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const sb_domain *sb_domain_variant(const sb_domain *domain, const char *key, const char *value,
                                   sb_error *error) {
    if (domain->variants == NULL || domain->variants->vary == NULL) {
        sb_fail(error, 0, "%s has no %.40s to choose", domain->name, key);
        return NULL;
    }
    return domain->variants->vary(domain, key, value, error);
}

static bool parse_corpus(const sb_domain *domain, const char *text, size_t length, const char *path,
                         sb_corpus *corpus, sb_decimal **answers, sb_error *error) {
    const sb_variants *variants = domain->variants;
    *corpus = (sb_corpus){0};
    *answers = NULL;
    bool parsed = variants == NULL ? domain->parse(text, length, corpus, error)
                  : variants->load != NULL
                      ? variants->load(domain, text, length, path, corpus, answers, error)
                      : variants->parse(domain, text, length, corpus, error);
    if (!parsed) {
        sb_corpus_free(corpus);
        free(*answers);
        *answers = NULL;
    }
    return parsed;
}

bool sb_corpus_parse(const sb_domain *domain, const char *text, size_t length, sb_corpus *corpus,
                     sb_error *error) {
    sb_decimal *answers = NULL;
    bool parsed = parse_corpus(domain, text, length, NULL, corpus, &answers, error);
    free(answers);
    return parsed;
}

bool sb_corpus_load(const sb_domain *domain, FILE *in, const char *path, sb_corpus *corpus,
                    sb_decimal **answers, sb_error *error) {
    *corpus = (sb_corpus){0};
    *answers = NULL;
    size_t length = 0;
    char *text = sb_read_text(in, &length, error);
    bool parsed = text != NULL && parse_corpus(domain, text, length, path, corpus, answers, error);
    free(text);
    return parsed;
}

bool sb_corpus_read(const sb_domain *domain, FILE *in, sb_corpus *corpus, sb_error *error) {
    sb_decimal *answers = NULL;
    bool parsed = sb_corpus_load(domain, in, NULL, corpus, &answers, error);
    free(answers);
    return parsed;
}

bool sb_domain_files_answer(const sb_domain *domain) {
    return domain->variants != NULL && domain->variants->write_answered != NULL;
}

void sb_corpus_write_answered(FILE *out, const sb_instance *instances, size_t count,
                              const sb_cost *costs) {
    instances->domain->variants->write_answered(out, instances, count, costs);
}

bool sb_corpus_generate(const sb_domain *domain, sb_random *random, sb_shape shape,
                        sb_corpus *corpus, sb_error *error) {
    if (shape.size < domain->min_size || shape.size > domain->max_size) {
        return sb_fail(error, 0, "the size of %s (%s) must be %d to %d, not %d", domain->name,
                       domain->size_unit, domain->min_size, domain->max_size, shape.size);
    }
    if (shape.pieces >= 0 && domain->max_pieces == NULL) {
        return sb_fail(error, 0, "%s has no number of pieces to choose", domain->name);
    }
    if (shape.pieces >= 0 && shape.pieces > domain->max_pieces(shape.size)) {
        return sb_fail(error, 0, "%s of size %d takes at most %d pieces, not %d", domain->name,
                       shape.size, domain->max_pieces(shape.size), shape.pieces);
    }
    if (domain->variants != NULL &&
        (domain = domain->variants->domain_of_size(domain, shape.size, error)) == NULL) {
        return false;
    }
    sb_instance *instance = sb_corpus_append(corpus, domain, shape.size, 0, error);
    if (instance != NULL) {
        // An instance whose cells name its data file takes that of the one before.
        if (corpus->count > 1 && instance[-1].size == shape.size && domain->variants != NULL &&
            domain->variants->data_of != NULL) {
            memcpy(instance->cells, instance[-1].cells, instance->cell_count);
        }
        sb_instance_generate(random, shape, instance);
    }
    return instance != NULL;
}

void sb_instance_generate(sb_random *random, sb_shape shape, sb_instance *instance) {
    if (instance->domain->variants != NULL) {
        instance->domain->variants->generate(random, shape, instance);
    } else {
        instance->domain->generate(random, shape, instance->cells);
    }
}

bool sb_corpus_remark(const sb_corpus *corpus, size_t index, sb_error *remark) {
    const sb_variants *variants = corpus->count > 0 ? corpus->instances->domain->variants : NULL;
    return variants != NULL && variants->remark != NULL && variants->remark(corpus, index, remark);
}

void sb_corpus_free(sb_corpus *corpus) {
    for (size_t i = 0; i < corpus->count; i++) {
        free(corpus->instances[i].cells);
    }
    free(corpus->instances);
    *corpus = (sb_corpus){0};
}

// Into one of the two arrays.
static bool parse_lengths(text_reader reader, int *lengths, sb_decimal *costs, bool are_whole,
                          size_t count, sb_error *error) {
    sb_text_skip_titles(&reader);
    for (size_t i = 0; i < count; i++) {
        if (sb_text_at_end(&reader)) {
            return sb_fail(error, reader.line, "it holds %zu answers for %zu instances", i, count);
        }
        if (costs != NULL ? !sb_text_cost(&reader, are_whole, &costs[i], error)
                          : !sb_text_length(&reader, &lengths[i], error)) {
            return false;
        }
    }
    return sb_text_at_end(&reader) ||
           sb_fail(error, reader.next_line, "it holds more answers than the %zu instances", count);
}

static bool read_lengths(FILE *in, int *lengths, sb_decimal *costs, bool are_whole, size_t count,
                         sb_error *error) {
    size_t length = 0;
    char *text = sb_read_text(in, &length, error);
    bool parsed = text != NULL && parse_lengths(sb_text_open_typed(text, length), lengths, costs,
                                                are_whole, count, error);
    free(text);
    return parsed;
}

bool sb_lengths_read(FILE *in, int *lengths, size_t count, sb_error *error) {
    return read_lengths(in, lengths, NULL, true, count, error);
}

bool sb_costs_read(const sb_domain *domain, FILE *in, sb_decimal *costs, size_t count,
                   sb_error *error) {
    return read_lengths(in, NULL, costs, sb_cost_unit(domain) == 1, count, error);
}

bool sb_cost_parse(const sb_domain *domain, const char *text, size_t length, sb_decimal *cost,
                   sb_error *error) {
    text_reader reader = sb_text_open(text, length);
    return sb_text_cost(&reader, sb_cost_unit(domain) == 1, cost, error) &&
           sb_text_expect_end(&reader, error);
}
