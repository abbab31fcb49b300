# A staircase for each series, with a few markers so that it can be told apart without colour.
plot for [i = 1:count] data index i - 1 with steps linestyle i notitle, \
     for [i = 1:count] data index i - 1 every stride[i]::(stride[i] * i / (count + 1)) \
         with points linestyle i notitle, \
     for [i = 1:count] keyentry with linespoints linestyle i title label[i]
