# A line for each series, with a few markers so that it can be told apart without colour.
plot for [i = 1:count] data index i - 1 with linespoints linestyle i pointinterval stride[i] \
         title label[i]
