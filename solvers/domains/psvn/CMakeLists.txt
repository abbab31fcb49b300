file(GLOB parts CONFIGURE_DEPENDS */*.c)
target_sources(solvers.domains PRIVATE ${parts})

add_kernel(psvn_narrow AVX2 DEFINES PSVN_IS_NARROW)
add_kernel(psvn AVX2 PORTABLE)
add_kernel(psvn_costs AVX2 PORTABLE COSTS DEFINES PUZZLE_HAS_COSTS)
