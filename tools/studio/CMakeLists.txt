find_package(Boost 1.74 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

set(assets "${CMAKE_CURRENT_BINARY_DIR}/assets.cpp")
add_custom_command(OUTPUT "${assets}"
  COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${assets}" -P "${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake"
  DEPENDS embed.cmake web/index.html web/studio.css web/studio.js VERBATIM)
add_library(studio_assets STATIC "${assets}")
target_include_directories(studio_assets PUBLIC "${PROJECT_SOURCE_DIR}")

# The half that loads plugins is part of `landweave`.
add_library(studio_session STATIC documents.cpp session.cpp)
target_compile_options(studio_session PRIVATE -O1)
target_link_libraries(studio_session PRIVATE studio_assets landweave Boost::headers fmt::fmt nlohmann_json::nlohmann_json)
target_link_libraries(landweave_cli PRIVATE studio_session)

# The server is a program of its own, since cpp-httplib loads OpenSSL, which would slow the start of every command.
add_executable(landweave_studio server.cpp supervisor.cpp watcher.cpp)
target_compile_options(landweave_studio PRIVATE -O1)
target_link_libraries(landweave_studio PRIVATE studio_assets landweave PkgConfig::httplib Threads::Threads)
set_target_properties(landweave_studio PROPERTIES OUTPUT_NAME landweave-studio INSTALL_RPATH "$ORIGIN/../lib")
add_dependencies(landweave_cli landweave_studio)
install(TARGETS landweave_studio)
