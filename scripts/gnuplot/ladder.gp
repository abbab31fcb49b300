# A line for each series, moved a little to the side so that equal points do not hide each other.
# An arrow rises from a point whose third column is 1.
shift(i) = exp(dodge * (i - (count + 1) / 2.0))
plot for [i = 1:count] data index i - 1 using ($1 * shift(i)):2 with linespoints linestyle i \
         title label[i], \
     for [i = 1:count] data index i - 1 using ($1 * shift(i)):2:(0):($3 > 0 ? 0.25 : NaN) \
         with vectors head size screen 0.012, 30 fixed linestyle i dashtype 1 linewidth 1 notitle
