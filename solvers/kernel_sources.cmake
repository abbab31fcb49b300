# What is compiled for each kernel. The build uses this, and so does an installation for a plugin.
# ROOT is the folder that holds algorithms/.

set(SEARCHBENCH_AVX2_OPTIONS -mavx2 -mbmi -mbmi2 -mpopcnt CACHE INTERNAL "")
set(SEARCHBENCH_AVX512_OPTIONS ${SEARCHBENCH_AVX2_OPTIONS} -mavx512bw -mavx512vl -mavx512vbmi
    CACHE INTERNAL "")

# UNIT_COST gets those of ALL that count moves, and so do not compile for a kernel with costs.
function(searchbench_kernel_sources all unit_cost root)
  file(GLOB sources CONFIGURE_DEPENDS "${root}/algorithms/*/*.c" "${root}/algorithms/kernel_table.c")
  list(FILTER sources EXCLUDE REGEX "/baseline/[^/]*$")
  set(${all} ${sources} PARENT_SCOPE)
  list(FILTER sources INCLUDE REGEX "/(breadth_first/[^/]*|bidirectional\\.c)$")
  set(${unit_cost} ${sources} PARENT_SCOPE)
endfunction()

# Of the headers through which a kernel's algorithms and the program share memory.
function(searchbench_kernel_digest digest root public_root version)
  set(text ${version})
  foreach(folder "${public_root}/searchbench" "${root}/base" "${root}/containers" "${root}/kernel"
                 "${root}/algorithms")
    file(GLOB headers CONFIGURE_DEPENDS "${folder}/*.h" "${folder}/*.def")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
    foreach(header ${headers})
      file(SHA256 "${header}" hash)
      string(APPEND text ${hash})
    endforeach()
  endforeach()
  string(SHA256 text ${text})
  set(${digest} kernel-${text} PARENT_SCOPE)
endfunction()
