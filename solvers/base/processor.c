#include "base/processor.h"

#include <stdlib.h>
#include <string.h>

static vector_code widest;

#if defined(__x86_64__) && !defined(SB_PORTABLE_ONLY)

static bool is_set(const char *variable) {
    const char *value = getenv(variable);
    return value != NULL && strcmp(value, "1") == 0;
}

__attribute__((constructor)) static void detect_processor(void) {
    __builtin_cpu_init();
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt") &&
                !is_set("SEARCHBENCH_PORTABLE");
    bool avx512 = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
                  __builtin_cpu_supports("avx512vbmi") && !is_set("SEARCHBENCH_NO_AVX512");
    widest = !avx2 ? CODE_PORTABLE : avx512 ? CODE_AVX512 : CODE_AVX2;
}

#endif

vector_code sb_vector_code(void) {
    return widest;
}
