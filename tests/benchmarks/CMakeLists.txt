find_package(benchmark REQUIRED)

# Each NAME_benchmark.cpp is one program. NAME_benchmark.cmake, if there is one, links its peers.
add_custom_target(benchmarks)
file(GLOB sources CONFIGURE_DEPENDS *_benchmark.cpp)
foreach(source IN LISTS sources)
  get_filename_component(program "${source}" NAME_WE)
  add_executable(${program} "${source}")
  target_include_directories(${program} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_link_libraries(${program} PRIVATE landweave landweave_sdk benchmark::benchmark_main)
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/benchmarks")
  include("${CMAKE_CURRENT_SOURCE_DIR}/${program}.cmake" OPTIONAL)
  add_dependencies(benchmarks ${program} plugins)
endforeach()
