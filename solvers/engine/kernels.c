// Chooses a kernel by instance and processor. CMake writes kernels.def, best kernels first.
#include "base/processor.h"
#include "engine/engine.h"

#include <stdlib.h>

#define KERNEL(name, code) extern const sb_kernel sb_kernel_##name;
#include "kernels.def"
#undef KERNEL

static const struct {
    const sb_kernel *kernel;
    vector_code code;
} kernels[] = {
#define KERNEL(name, code) {&sb_kernel_##name, code},
#include "kernels.def"
#undef KERNEL
};

const char *sb_kernel_name(void) {
    return sb_use_avx2() ? "avx2" : "portable";
}

const sb_kernel *sb_kernel_up_to(vector_code widest, const sb_instance *instance) {
    const sb_kernel *own = sb_own_kernel(instance->domain);
    if (own != NULL) {
        return own;
    }
    const sb_domain *family = instance->domain->family;
    const sb_domain *domain = family != NULL ? family : instance->domain;
    for (size_t i = 0; i < SB_COUNT_OF(kernels); i++) {
        const sb_kernel *kernel = kernels[i].kernel;
        if (kernels[i].code <= widest && kernel->domain == domain && kernel->accepts(instance)) {
            return kernel;
        }
    }
    abort(); // A puzzle's portable kernels must accept all that its parser does.
}

const sb_kernel *sb_kernel_for(const sb_instance *instance) {
    return sb_kernel_up_to(sb_vector_code(), instance);
}

const char *sb_version(void) {
    return SB_VERSION;
}
