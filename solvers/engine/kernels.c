// Chooses a kernel by instance and processor. CMake writes kernels.def, best kernels first.
#include "engine/engine.h"

#include <stdlib.h>
#include <string.h>

#define KERNEL(name, needs_avx2) extern const sb_kernel sb_kernel_##name;
#include "kernels.def"
#undef KERNEL

static const struct {
    const sb_kernel *kernel;
    bool needs_avx2;
} kernels[] = {
#define KERNEL(name, needs_avx2) {&sb_kernel_##name, needs_avx2},
#include "kernels.def"
#undef KERNEL
};

static bool use_avx2;

__attribute__((constructor)) static void detect_processor(void) {
#ifdef __x86_64__
    const char *portable = getenv("SEARCHBENCH_PORTABLE");
    __builtin_cpu_init();
    use_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
               __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt") &&
               (portable == NULL || strcmp(portable, "1") != 0);
#endif
}

const char *sb_kernel_name(void) {
    return use_avx2 ? "avx2" : "portable";
}

const sb_kernel *sb_kernel_for(const sb_instance *instance, bool indirect) {
    const sb_kernel *own = indirect ? NULL : sb_own_kernel(instance->domain);
    if (own != NULL) {
        return own;
    }
    const sb_domain *family = instance->domain->family;
    const sb_domain *domain = indirect ? NULL : family != NULL ? family : instance->domain;
    for (size_t i = 0; i < SB_COUNT_OF(kernels); i++) {
        const sb_kernel *kernel = kernels[i].kernel;
        if ((use_avx2 || !kernels[i].needs_avx2) && kernel->domain == domain &&
            kernel->accepts(instance)) {
            return kernel;
        }
    }
    abort(); // A puzzle's portable kernels must accept all that its parser does.
}

const char *sb_version(void) {
    return SB_VERSION;
}
