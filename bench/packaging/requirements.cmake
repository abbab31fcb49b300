# The oldest of everything that the code builds with, as docs/installing.md lists it. All that is
# missing is named in one message, before anything is compiled.
include(CheckCSourceCompiles)
set(missing "")

# require_c WHAT HEADER CONDITION: the preprocessor finds CONDITION true once HEADER is included.
function(require_c what header condition)
  set(CMAKE_REQUIRED_QUIET ON)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  set(CMAKE_REQUIRED_INCLUDES ${ARGN})
  string(MAKE_C_IDENTIFIER "SEARCHBENCH_HAS_${what}" found)
  check_c_source_compiles("#include <${header}>\n#if !(${condition})\n#error\n#endif\nint unused;"
                          ${found})
  if(NOT ${found})
    unset(${found} CACHE) # So that the next try looks again.
    set(missing ${missing} "${what}" PARENT_SCOPE)
  endif()
endfunction()

# require_header WHAT HEADER CONDITION: the same for a library that has no pkg-config file.
macro(require_header what header condition)
  find_path(SEARCHBENCH_FOLDER_OF_${header} ${header})
  if(SEARCHBENCH_FOLDER_OF_${header})
    require_c("${what}" ${header} "${condition}" ${SEARCHBENCH_FOLDER_OF_${header}})
  else()
    list(APPEND missing "${what}")
  endif()
endmacro()

macro(require_module what module version)
  pkg_check_modules(SEARCHBENCH_${module} QUIET ${module}>=${version})
  if(NOT SEARCHBENCH_${module}_FOUND)
    list(APPEND missing "${what} ${version} or later")
  endif()
endmacro()

if(NOT c_std_17 IN_LIST CMAKE_C_COMPILE_FEATURES)
  list(APPEND missing "a C17 compiler, such as GCC 8 or later")
else()
  require_c("glibc 2.17 or later" features.h "__GLIBC_PREREQ(2, 17)")
  require_header("libcsv 3 or later" csv.h "CSV_MAJOR >= 3")
  require_header("uthash 2.1 or later" uthash.h "defined HASH_NONFATAL_OOM")
endif()
require_module(Jansson jansson 2.14)
require_module(GLib glib-2.0 2.74) # The first whose patterns are PCRE2's.
require_module(zlib zlib 1.2)
require_module(xxHash libxxhash 0.8) # Earlier ones compute other digests.
if(NOT SEARCHBENCH_SANITIZE)
  require_module(jemalloc jemalloc 5)
endif()

if(missing)
  list(JOIN missing "\n  " missing)
  message(FATAL_ERROR "searchbench needs these, which are missing or too old:\n  ${missing}\n"
                      "docs/installing.md says how to get them, also without root.")
endif()
