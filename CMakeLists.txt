cmake_minimum_required(VERSION 3.21) # The first that knows C17.
project(searchbench VERSION 1.2.0 LANGUAGES C
        DESCRIPTION "Parallel benchmark and research harness for optimal puzzle search")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
option(SEARCHBENCH_TESTS "Build the tests" OFF)
option(SEARCHBENCH_SANITIZE "Build with ASan and UBSan, on the system allocator" OFF)
option(SEARCHBENCH_PORTABLE_ONLY "Leave out the AVX kernels, which halves the build" OFF)
option(SEARCHBENCH_WERROR "Treat warnings as errors" OFF)

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wundef -Wvla
                    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
                    -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)
if(SEARCHBENCH_WERROR)
  add_compile_options(-Werror)
endif()
if(SEARCHBENCH_SANITIZE)
  # Forced inlining would multiply the sanitizers' checks, and the time to compile them.
  add_compile_definitions(SB_SYSTEM_ALLOCATOR_ONLY SB_QUICK_TO_COMPILE)
  # -fexceptions keeps g_autofree variables alive across die(), where they would pass for leaks.
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -fexceptions)
  add_link_options(-fsanitize=address,undefined)
endif()

include(GNUInstallDirs)
find_package(PkgConfig REQUIRED)
include(bench/packaging/requirements.cmake)
find_package(OpenMP REQUIRED COMPONENTS C)

add_subdirectory(solvers)
add_subdirectory(bench)
if(SEARCHBENCH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
