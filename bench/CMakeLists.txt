# Each layer may use only those before it.
foreach(part base results render plan process run tools study stress rerun compare report cli
             micro stopwatch packaging)
  add_subdirectory(${part})
endforeach()
