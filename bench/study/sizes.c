#include "study/sizes.h"

sample list_sizes(const puzzle *p, size_t most) {
    sample sizes = {0};
    for (size_t i = 0; i < p->instance_count && sizes.count <= most; i++) {
        size_t at = sizes.count;
        while (at > 0 && sizes.values[at - 1] != p->instances[i].size) {
            at--;
        }
        sample_add(&sizes, at == 0 ? p->instances[i].size : NAN);
    }
    sample_sort(&sizes);
    return sizes;
}
