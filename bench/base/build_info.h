// How this program was built. CMake writes the definitions.
#ifndef BENCH_BASE_BUILD_INFO_H
#define BENCH_BASE_BUILD_INFO_H

extern const char build_commit[]; // Empty outside a git checkout; may end in "-dirty".
extern const char build_compiler[];
extern const char build_flags[];

#endif
