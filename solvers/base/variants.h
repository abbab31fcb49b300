// What a puzzle with variants adds to its sb_domain. The variants share it, and have no parse() or
// generate() of their own, since those could not tell which variant is meant.
#ifndef SB_BASE_VARIANTS_H
#define SB_BASE_VARIANTS_H

#include <searchbench/search.h>

typedef struct sb_variants {
    // As sb_domain_variant(), sb_corpus_parse(), sb_instance_generate() and sb_corpus_remark().
    // A puzzle that is made at run time needs no vary() or remark().
    const sb_domain *(*vary)(const sb_domain *domain, const char *key, const char *value,
                             sb_error *error);
    bool (*parse)(const sb_domain *domain, const char *text, size_t length, sb_corpus *corpus,
                  sb_error *error);
    void (*generate)(sb_random *random, sb_shape shape, sb_instance *instance);
    bool (*remark)(const sb_corpus *corpus, size_t index, sb_error *remark);
    // The domain of a generated instance of this size; NULL if memory runs out.
    const sb_domain *(*domain_of_size)(const sb_domain *domain, int size, sb_error *error);

    // All that follows is optional. The first stands in for parse(), as sb_corpus_load().
    bool (*load)(const sb_domain *domain, const char *text, size_t length, const char *path,
                 sb_corpus *corpus, sb_decimal **answers, sb_error *error);
    void (*write_answered)(FILE *out, const sb_instance *instances, size_t count,
                           const sb_cost *costs);
    const struct data_file *(*data_of)(const sb_instance *instance); // If not its domain's.
} sb_variants;

#endif
