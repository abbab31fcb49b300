add_kernel(pancake PORTABLE)
