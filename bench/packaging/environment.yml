# The compiler, libraries and gnuplot for a user without root; see docs/installing.md.
name: searchbench
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gcc=14
  - binutils
  - sysroot_linux-64=2.17 # The program then runs on any glibc from this one on.
  - cmake>=3.21
  - make
  - pkg-config
  - jansson>=2.14
  - jemalloc>=5
  - glib>=2.74
  - xxhash>=0.8
  - zlib
  - gnuplot>=5.4
