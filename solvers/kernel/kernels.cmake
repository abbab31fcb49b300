# How a kernel is compiled. The build uses this, and so does an installation for a plugin.

set(SEARCHBENCH_AVX2_OPTIONS -mavx2 -mbmi -mbmi2 -mpopcnt CACHE INTERNAL "")
set(SEARCHBENCH_AVX512_OPTIONS ${SEARCHBENCH_AVX2_OPTIONS} -mavx512bw -mavx512vl -mavx512vbmi
    CACHE INTERNAL "")

# Of the headers through which a kernel and the program share memory. ROOT holds kernel/.
function(searchbench_kernel_digest digest root public_root version)
  file(GLOB headers CONFIGURE_DEPENDS "${public_root}/searchbench/*.h" "${root}/base/*.h"
       "${root}/kernel/*.h")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
  set(hashes)
  foreach(header ${headers})
    file(SHA256 "${header}" hash)
    list(APPEND hashes ${hash})
  endforeach()
  list(SORT hashes)
  string(SHA256 text "${version}${hashes}")
  set(${digest} kernel-${text} PARENT_SCOPE)
endfunction()
