find_package(PkgConfig REQUIRED)
pkg_check_modules(tcod REQUIRED IMPORTED_TARGET libtcod)
# Debian's OpenCV has a CMake package only if all of its modules are installed.
find_path(opencv_headers opencv2/imgproc.hpp PATH_SUFFIXES opencv4 REQUIRED)
target_include_directories(${program} SYSTEM PRIVATE "${opencv_headers}")
target_link_libraries(${program} PRIVATE PkgConfig::tcod opencv_imgproc opencv_core)
