find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
include(GoogleTest)

# Tests spend their time in the optimised library, and compile much faster without optimisation of their own.
add_library(test_harness STATIC harness/harness.cpp)
target_include_directories(test_harness PUBLIC "${PROJECT_SOURCE_DIR}")
target_compile_definitions(test_harness PRIVATE
  "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"" "BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")
target_compile_options(test_harness PUBLIC -O1)
if(LANDWEAVE_SANITIZE)
  # UBSan is for the product. On the tests' own code it would be half of the build.
  target_compile_options(test_harness PUBLIC -O0 -fno-sanitize=undefined,float-cast-overflow)
endif()
target_link_libraries(test_harness PUBLIC landweave landweave_sdk GTest::gmock GTest::gtest_main nlohmann_json::nlohmann_json)

# Each folder that holds *_test.cpp files is one program: tests/plugins/islands is plugins_islands_test.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *_test.cpp)
list(TRANSFORM sources REPLACE "/[^/]+$" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  string(MAKE_C_IDENTIFIER "${folder}_test" program)
  file(GLOB program_sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${program} ${program_sources})
  target_link_libraries(${program} PRIVATE test_harness)
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  # A folder's own libraries and fixtures.
  include("${CMAKE_CURRENT_SOURCE_DIR}/${folder}/needs.cmake" OPTIONAL)
  string(REGEX REPLACE "/.*" "" label "${folder}")
  gtest_discover_tests(${program} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600 LABELS ${label})
endforeach()

if(LANDWEAVE_BENCHMARKS)
  add_subdirectory(benchmarks EXCLUDE_FROM_ALL)
endif()
