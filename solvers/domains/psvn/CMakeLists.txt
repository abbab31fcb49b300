add_kernel(psvn_narrow AVX2 DEFINES PSVN_IS_NARROW)
add_kernel(psvn AVX2 PORTABLE)
add_kernel(psvn_costs AVX2 PORTABLE DEFINES PUZZLE_HAS_COSTS)
