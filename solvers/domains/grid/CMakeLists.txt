add_kernel(grid PORTABLE)
