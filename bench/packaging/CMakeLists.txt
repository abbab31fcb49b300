# What `cmake --install` and the .deb hold. Every file finds the others by relative paths, so an
# installation can be moved, or made with --prefix.
set(cmake_dir ${CMAKE_INSTALL_LIBDIR}/cmake/searchbench)
file(RELATIVE_PATH lib_to_include ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH lib_to_data ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_DATADIR})
file(RELATIVE_PATH data_dir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_DATADIR})

install(TARGETS searchbench searchbench_library)
install(PROGRAMS ${PROJECT_SOURCE_DIR}/scripts/slurm TYPE BIN RENAME searchbench-slurm)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/solvers/include/searchbench TYPE INCLUDE)
# What searchbench_add_puzzle() compiles into a plugin.
set(solvers ${PROJECT_SOURCE_DIR}/solvers)
set(sources_dir ${CMAKE_INSTALL_DATADIR}/searchbench/solvers)
install(DIRECTORY ${solvers}/base ${solvers}/containers ${solvers}/kernel
        DESTINATION ${sources_dir} FILES_MATCHING PATTERN *.h PATTERN blocks.c PATTERN layers EXCLUDE)
install(FILES add_puzzle.cmake ${solvers}/kernel/kernels.cmake DESTINATION ${cmake_dir})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/instances DESTINATION ${CMAKE_INSTALL_DATADIR}/searchbench)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ TYPE DOC)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC RENAME copyright)
install(FILES completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
        RENAME searchbench)

# The static library needs the OpenMP runtime of the compiler that built it.
set(library_needs -ljemalloc -lxxhash)
foreach(name ${OpenMP_C_LIB_NAMES})
  get_filename_component(folder ${OpenMP_${name}_LIBRARY} DIRECTORY)
  if(NOT folder IN_LIST CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
    list(APPEND library_needs -L${folder})
  endif()
  list(APPEND library_needs -l${name})
endforeach()
list(APPEND library_needs -ldl -lm)
list(JOIN library_needs " " library_needs_text)

include(CMakePackageConfigHelpers)
configure_file(searchbench.pc.in searchbench.pc @ONLY)
configure_file(searchbench-config.cmake.in searchbench-config.cmake @ONLY)
write_basic_package_version_file(searchbench-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/searchbench.pc
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/searchbench-config.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/searchbench-config-version.cmake DESTINATION ${cmake_dir})

# Made while installing, so that it is there even if only the program was built.
install(CODE "
  execute_process(COMMAND bash \"${CMAKE_CURRENT_SOURCE_DIR}/make-man-page\"
                          \"$<TARGET_FILE:searchbench>\" \"${data_dir}\"
                          \"${CMAKE_CURRENT_BINARY_DIR}/searchbench.1.gz\" RESULT_VARIABLE failed)
  if(failed)
    message(FATAL_ERROR \"cannot make the man page\")
  endif()")
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/searchbench.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "the searchbench authors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Runs solvers on puzzle corpora under time and memory limits, checks every\n\
answer, and writes tables, plots and a report.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "gnuplot-nox | gnuplot")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libjemalloc-dev, libxxhash-dev, slurm-client, bash-completion")
include(CPack)
