cmake_minimum_required(VERSION 3.20)
project(five_floors LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

# Point CMAKE_PREFIX_PATH at the folder that Landweave is installed in.
find_package(Landweave REQUIRED)

# The plugin, for `landweave run`, `sweep` and the studio.
landweave_add_plugin(masonry furnish.cpp)

# The game has the same pass linked in.
add_executable(descend descend.cpp)
target_link_libraries(descend PRIVATE Landweave::landweave)
landweave_link_plugins(descend masonry)

enable_testing()
set(dungeon "${CMAKE_CURRENT_SOURCE_DIR}/dungeon.yaml")
add_test(NAME conforms COMMAND Landweave::cli plugin test $<TARGET_FILE:masonry_plugin> --pipeline "${dungeon}")
foreach(floor RANGE 1 5)
  add_test(NAME floor_${floor}_is_always_valid COMMAND Landweave::cli sweep "${dungeon}"
    --plugins $<TARGET_FILE:masonry_plugin> --set floor=${floor} --seeds 1..200)
endforeach()
