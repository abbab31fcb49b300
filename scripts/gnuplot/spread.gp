# For each series: a line, a bar for the spread at each point, and a cross on the border where runs
# did not finish. The columns are x, y, the bar's ends, and the count of unfinished instances.
shift(i) = dodge * (i - (count + 1) / 2.0)
inside(y) = y < edge ? y : NaN
plot for [i = 1:count] data index i - 1 using ($1 + shift(i)):(inside($2)) with linespoints \
         linestyle i title label[i], \
     for [i = 1:count] data index i - 1 using ($1 + shift(i)):3:(0):($4 - $3) with vectors nohead \
         linestyle i dashtype 1 linewidth 1 notitle, \
     for [i = 1:count] data index i - 1 using ($1 + shift(i)):($5 > 0 ? edge : NaN) with points \
         linestyle i pointtype 2 notitle
