find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(landweave_cli ${sources})
target_include_directories(landweave_cli PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(landweave_cli PRIVATE landweave fmt::fmt nlohmann_json::nlohmann_json)
set_target_properties(landweave_cli PROPERTIES OUTPUT_NAME landweave)
# Parsing arguments is never the hot path, and CLI11 compiles far faster this way.
set_source_files_properties(command.cpp PROPERTIES COMPILE_OPTIONS -O1 SKIP_UNITY_BUILD_INCLUSION ON)

# The files that `landweave plugin new` writes.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS scaffold/pass.cpp.in scaffold/CMakeLists.txt.in scaffold/pipeline.yaml.in)
file(READ scaffold/pass.cpp.in pass)
file(READ scaffold/CMakeLists.txt.in project)
file(READ scaffold/pipeline.yaml.in pipeline)
file(CONFIGURE OUTPUT scaffold.hpp CONTENT [[
#pragma once
inline constexpr const char* kScaffoldPass = R"file(@pass@)file";
inline constexpr const char* kScaffoldProject = R"file(@project@)file";
inline constexpr const char* kScaffoldPipeline = R"file(@pipeline@)file";
]] @ONLY)
set_source_files_properties(plugin.cpp PROPERTIES INCLUDE_DIRECTORIES "${CMAKE_CURRENT_BINARY_DIR}")
