# find_package(Landweave) gives Landweave::sdk for plugins, Landweave::landweave for programs that generate worlds,
# Landweave::cli, and the functions in LandweavePlugin.cmake.
if(NOT TARGET Landweave::sdk)
  include("${CMAKE_CURRENT_LIST_DIR}/LandweaveTargets.cmake")
  # The kernels choose their instruction set through the copy of Highway that the host uses.
  file(GLOB landweave_highway "${CMAKE_CURRENT_LIST_DIR}/../../landweave/runtime/libhwy.so.?")
  set_property(TARGET Landweave::sdk APPEND PROPERTY INTERFACE_LINK_LIBRARIES ${landweave_highway})
endif()
include("${CMAKE_CURRENT_LIST_DIR}/LandweavePlugin.cmake")
