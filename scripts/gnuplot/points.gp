# A cloud of points for each series.
plot for [i = 1:count] data index i - 1 with points linestyle i linewidth 1 pointsize 0.6 notitle, \
     for [i = 1:count] keyentry with points linestyle i title label[i]
