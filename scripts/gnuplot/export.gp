# The same plot as PNG and PDF, for which gnuplot does not overrate the width of text.
set key width 0
set terminal pngcairo size 1.5 * width, 1.5 * height font 'sans-serif,9' noenhanced \
    fontscale 1.5 linewidth 1.5 dashlength 0.8 pointscale 1.8
set output name . '.png'
replot
set terminal pdfcairo size width / 100.0, height / 100.0 font 'sans-serif,9' noenhanced \
    fontscale 0.72 linewidth 1.3 pointscale 0.8
set output name . '.pdf'
replot
unset output
