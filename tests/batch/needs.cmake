# Both this folder and tests/clients/mpi use the plugin, whichever comes first.
if(NOT TARGET hazards_plugin)
  landweave_add_plugin(hazards "${CMAKE_CURRENT_LIST_DIR}/hazards/hazard.cpp")
  set_target_properties(hazards_plugin PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/hazards")
endif()
add_dependencies(${program} hazards_plugin landweave_cli)
