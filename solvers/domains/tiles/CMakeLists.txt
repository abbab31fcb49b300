add_kernel(tiles AVX2 PORTABLE)
