# Optional: without MPICH, everything else builds and runs, and a launch by mpiexec is refused.
pkg_check_modules(mpich QUIET mpich)
if(mpich_FOUND)
  find_library(LANDWEAVE_MPICH NAMES mpich mpi HINTS ${mpich_LIBRARY_DIRS} REQUIRED)
  add_library(landweave_mpi MODULE module.cpp)
  target_include_directories(landweave_mpi PRIVATE "${PROJECT_SOURCE_DIR}")
  target_include_directories(landweave_mpi SYSTEM PRIVATE ${mpich_INCLUDE_DIRS})
  target_compile_definitions(landweave_mpi PRIVATE MPICH_SKIP_MPICXX)
  target_link_libraries(landweave_mpi PRIVATE "${LANDWEAVE_MPICH}")
  set_target_properties(landweave_mpi PROPERTIES
    OUTPUT_NAME mpi PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/landweave")
  add_dependencies(landweave landweave_mpi)
  install(TARGETS landweave_mpi DESTINATION lib/landweave)
endif()
