// searchbench-micro: times the kernels with Google Benchmark, whose flags it takes.
#include "micro.h"

int main(int argc, char **argv) {
    micro_register_kernels();
    micro_register_containers();
    micro_register_solves();
    return micro_run(argc, argv);
}
