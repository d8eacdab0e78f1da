find_path(RECAST_HEADERS Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED)
target_include_directories(${program} SYSTEM PRIVATE "${RECAST_HEADERS}")
target_link_libraries(${program} PRIVATE "${RECAST_LIBRARY}")
