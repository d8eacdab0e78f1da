# The C++ side of the bindings' benchmarks, which load it so that both sides are timed in turn in one process.
add_library(bindings_baseline MODULE EXCLUDE_FROM_ALL baseline.cpp)
target_link_libraries(bindings_baseline PRIVATE landweave)
set_target_properties(bindings_baseline PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/benchmarks")
