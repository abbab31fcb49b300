// searchbench-micro: times the kernels with Google Benchmark, whose flags it takes.
#include "micro.h"

#include "base/processor.h"

#define KERNEL(name, code) __attribute__((weak)) void micro_register_##name(void);
#include "kernels.def"
#undef KERNEL

// A kernel with no puzzle of its own has no benchmarks, and its weak symbol stays NULL.
static void register_kernel(void (*register_all)(void), vector_code code) {
    if (register_all != NULL && code <= sb_vector_code()) {
        register_all();
    }
}

int main(int argc, char **argv) {
#define KERNEL(name, code) register_kernel(micro_register_##name, code);
#include "kernels.def"
#undef KERNEL
    micro_register_solves();
    return micro_run(argc, argv);
}
