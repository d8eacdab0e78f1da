# landweave_add_plugin(NAME SOURCE...) builds the passes in the sources into the plugin NAME, as target NAME_plugin.
function(landweave_add_plugin name)
  string(MAKE_C_IDENTIFIER "${name}" identifier)
  set(entry "${CMAKE_CURRENT_BINARY_DIR}/${identifier}_entry.cpp")
  file(CONFIGURE OUTPUT "${entry}" CONTENT [[
#include <landweave/plugin.hpp>

extern "C" LW_EXPORT const lw_plugin* landweave_plugin() { return landweave::registry::LANDWEAVE_PLUGIN::plugin("@name@"); }
]] @ONLY)
  add_library(${identifier}_plugin MODULE ${ARGN} "${entry}")
  target_link_libraries(${identifier}_plugin PRIVATE Landweave::sdk)
  target_compile_definitions(${identifier}_plugin PRIVATE LANDWEAVE_PLUGIN=${identifier}_plugin)
  set_target_properties(${identifier}_plugin PROPERTIES
    OUTPUT_NAME "${name}" PREFIX "" CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()
