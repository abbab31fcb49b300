# Style. Sizes are in SVG pixels; the key stands below the plot.
key_height = 18 * key_rows + 6
below = 54.0 + tick_room + key_height
height = 34 + plot_height + int(below)
set tmargin at screen 1 - 34.0 / height
set bmargin at screen below / height
set rmargin at screen 1 - 36.0 / width
set key at screen 0.5, screen (0.0 + key_height) / height center top \
    vertical maxrows key_rows Left reverse samplen 3 spacing 1.05 width -0.15 * longest_label
set xlabel offset 0, 0.4
set border 3 linecolor rgb '#444444'
set tics nomirror out scale 0.6
unset mxtics
unset mytics
set grid xtics ytics linetype 1 linewidth 0.6 linecolor rgb '#e2e2e2'
do for [i = 1:count] {
    set style line i linecolor rgb colour[i] linewidth 1.8 dashtype dash[i] \
        pointtype marker[i] pointsize 0.8
}
data = name . '.dat'
set terminal svg size width, height font 'sans-serif,12' noenhanced background 'white'
set output name . '.svg'
