add_kernel(indirect AVX2 PORTABLE)
