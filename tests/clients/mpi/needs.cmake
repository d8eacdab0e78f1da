include("${CMAKE_CURRENT_LIST_DIR}/../../batch/needs.cmake")
