add_kernel(hanoi PORTABLE)
