#ifndef SB_BASE_PROCESSOR_H
#define SB_BASE_PROCESSOR_H

#include <stdbool.h>

// Each includes those before it. AVX-512 means with VBMI.
typedef enum vector_code { CODE_PORTABLE, CODE_AVX2, CODE_AVX512 } vector_code;

// The widest that the processor has and the environment allows.
vector_code sb_vector_code(void);

static inline bool sb_use_avx2(void) {
    return sb_vector_code() >= CODE_AVX2;
}

#endif
