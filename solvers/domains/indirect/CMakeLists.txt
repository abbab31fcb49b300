add_kernel(indirect AVX2 PORTABLE)
add_kernel(indirect_costs PORTABLE COSTS DEFINES PUZZLE_HAS_COSTS)
