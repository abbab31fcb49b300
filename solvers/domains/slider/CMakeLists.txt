add_kernel(slider_one AVX2 DEFINES SLIDER_WORDS=1)
add_kernel(slider_two AVX2 DEFINES SLIDER_WORDS=2)
add_kernel(slider_wide AVX2 PORTABLE DEFINES SLIDER_WORDS=0)
