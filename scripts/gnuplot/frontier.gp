# A large point for each series but the last, which joins and rings those on the frontier.
plot data index count - 1 with steps linestyle count linewidth 1 notitle, \
     for [i = 1:count - 1] data index i - 1 with points linestyle i pointsize 1 title label[i], \
     data index count - 1 with points linestyle count linewidth 1 pointsize 1.9 title label[count]
