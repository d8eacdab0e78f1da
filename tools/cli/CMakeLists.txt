find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(landweave_cli ${sources})
target_include_directories(landweave_cli PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(landweave_cli PRIVATE landweave fmt::fmt nlohmann_json::nlohmann_json)
set_target_properties(landweave_cli PROPERTIES OUTPUT_NAME landweave INSTALL_RPATH "$ORIGIN/../lib")
# Parsing arguments is never the hot path, and CLI11 compiles far faster this way.
set_source_files_properties(command.cpp PROPERTIES COMPILE_OPTIONS -O1 SKIP_UNITY_BUILD_INCLUSION ON)
install(TARGETS landweave_cli)
