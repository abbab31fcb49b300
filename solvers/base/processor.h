#ifndef SB_BASE_PROCESSOR_H
#define SB_BASE_PROCESSOR_H

#include <stdbool.h>

// Whether to run the AVX2 code rather than its portable twin.
bool sb_use_avx2(void);

#endif
