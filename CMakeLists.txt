cmake_minimum_required(VERSION 3.25)
project(Landweave VERSION 0.1.0 LANGUAGES C CXX)

option(LANDWEAVE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(LANDWEAVE_BENCHMARKS "Offer the target `benchmarks`" OFF)
option(LANDWEAVE_SANITIZE "Build with ASan and UBSan" OFF)
option(LANDWEAVE_FUZZ "With LANDWEAVE_SANITIZE and clang, also build the fuzzers" OFF)
# Parsing headers is most of a clean build, so each folder compiles as one unit. OFF makes small edits quicker.
option(CMAKE_UNITY_BUILD "Compile each folder's sources together" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_LINK_DEPENDS_NO_SHARED ON)

# The build tree has the layout of an install, so the library finds its plugins and presets the same way in both.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/landweave")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/pipelines" "${PROJECT_BINARY_DIR}/share/landweave/pipelines" SYMBOLIC)

add_compile_options(-Wall -Wextra -Wshadow)
# g++ 12 sees an overlap in every "text" + std::string (GCC bug 105329).
add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-restrict>)
if(LANDWEAVE_SANITIZE)
  # As its manual says, g++ raises this warning falsely under the sanitizers.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  add_compile_options(-Og -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()
if(LANDWEAVE_FUZZ)
  # clang takes minutes over each sanitized SIMD source, and over the checks on every use of a pointer.
  add_compile_definitions(HWY_COMPILE_ONLY_SCALAR)
  add_compile_options(-gline-tables-only -fno-sanitize=alignment,function,null,object-size,vptr)
endif()

include(cmake/LandweavePlugin.cmake)
add_subdirectory(framework)
add_subdirectory(plugins)
add_subdirectory(tools)
include(cmake/LandweaveInstall.cmake)

# Everything that an install holds, without the tests.
add_custom_target(programs)
function(landweave_add_to_programs directory)
  get_property(targets DIRECTORY "${directory}" PROPERTY BUILDSYSTEM_TARGETS)
  get_property(children DIRECTORY "${directory}" PROPERTY SUBDIRECTORIES)
  foreach(target IN LISTS targets)
    add_dependencies(programs ${target})
  endforeach()
  foreach(child IN LISTS children)
    landweave_add_to_programs("${child}")
  endforeach()
endfunction()
foreach(directory framework plugins tools)
  landweave_add_to_programs(${directory})
endforeach()

if(LANDWEAVE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
