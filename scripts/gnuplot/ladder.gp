# A line for each series, moved a little up or down so that equal ones do not hide each other.
shift(i) = 0.5 * (0.5 - (i - 0.5) / count)
plot for [i = 1:count] data index i - 1 using 1:($2 + shift(i)) with linespoints linestyle i \
         title label[i]
