// searchbench-micro: times the kernels with Google Benchmark, whose flags it takes.
#include "micro.h"

#include <string.h>

#define KERNEL(name, needs_avx2) __attribute__((weak)) void micro_register_##name(void);
#include "kernels.def"
#undef KERNEL

// A kernel with no puzzle of its own has no benchmarks, and its weak symbol stays NULL.
static void register_kernel(void (*register_all)(void), bool needs_avx2) {
    if (register_all != NULL && (!needs_avx2 || strcmp(sb_kernel_name(), "avx2") == 0)) {
        register_all();
    }
}

int main(int argc, char **argv) {
#define KERNEL(name, needs_avx2) register_kernel(micro_register_##name, needs_avx2);
#include "kernels.def"
#undef KERNEL
    micro_register_solves();
    return micro_run(argc, argv);
}
