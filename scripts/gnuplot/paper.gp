# The same plot as PNG and PDF for a column of 3.3 inches, with text of 8 pt. Sizes are in points.
width = 237.6
key_height = 10.5 * label_lines * key_rows + 3
below = 19 + 10 * label_lines + 0.66 * tick_room + key_height
height = 6 + plot_height + below
unset title
set tmargin at screen 1 - 6.0 / height
set bmargin at screen below / height
left = 16 + 10 * label_lines + 4.4 * tick_width
if (tick_room == 0) { set lmargin at screen left / width }
set rmargin at screen 1 - right_room / width
set key at screen 0.5, screen key_height / height vertical maxrows key_rows samplen 3 \
    spacing label_lines width -0.1 * longest_label
set xtics offset 0, 0.3
set ytics offset 0.5, 0
set xlabel offset 0, 0.8
set ylabel offset 0.27 * tick_width, 0
set border linecolor rgb 'black'
do for [i = 1:count] {
    set style line i linecolor rgb colour[i] linewidth 1.8 dashtype dash[i] \
        pointtype marker[i] pointsize 0.8
}
set terminal pngcairo size 990, 990 * height / width font 'sans-serif,8' noenhanced \
    fontscale 3.15 linewidth 2.2 dashlength 0.8 pointscale 3
set output name . '.png'
replot
set terminal pdfcairo size width / 72, height / 72 font 'sans-serif,8' noenhanced \
    fontscale 0.755 linewidth 1 dashlength 0.8 pointscale 0.72
set output name . '.pdf'
replot
unset output
