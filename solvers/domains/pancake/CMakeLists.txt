add_kernel(pancake_short AVX2 PORTABLE DEFINES PANCAKE_PACKING="domains/pancake/nibbles.h")
add_kernel(pancake_tall AVX2 PORTABLE DEFINES PANCAKE_PACKING="domains/pancake/bytes.h")
add_kernel(pancake_short_heavy PORTABLE DEFINES PANCAKE_HEAVY PANCAKE_PACKING="domains/pancake/nibbles.h")
add_kernel(pancake_tall_heavy PORTABLE DEFINES PANCAKE_HEAVY PANCAKE_PACKING="domains/pancake/bytes.h")
