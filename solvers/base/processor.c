#include "base/processor.h"

#include <stdlib.h>
#include <string.h>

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

bool sb_use_avx2(void) {
    return use_avx2;
}
