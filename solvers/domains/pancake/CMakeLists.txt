add_kernel(pancake_short AVX2 PORTABLE DEFINES PANCAKE_PACKING="domains/pancake/nibbles.h")
add_kernel(pancake_tall AVX2 PORTABLE DEFINES PANCAKE_PACKING="domains/pancake/bytes.h")
