add_kernel(own PORTABLE)
