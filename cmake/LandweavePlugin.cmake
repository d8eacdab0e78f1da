# landweave_add_plugin(NAME SOURCE...) builds the passes in the sources into the plugin NAME. The target NAME_plugin is
# the shared library, and NAME_passes its compiled sources: give include paths and further libraries to that one.
function(landweave_add_plugin name)
  string(MAKE_C_IDENTIFIER "${name}" identifier)
  add_library(${identifier}_passes OBJECT ${ARGN})
  target_link_libraries(${identifier}_passes PUBLIC Landweave::sdk)
  target_compile_definitions(${identifier}_passes PRIVATE LANDWEAVE_PLUGIN=${identifier}_plugin)

  set(entry "${CMAKE_CURRENT_BINARY_DIR}/${identifier}_entry.cpp")
  file(CONFIGURE OUTPUT "${entry}" CONTENT [[
#include <landweave/sdk/registry.hpp>

struct @identifier@_plugin;

extern "C" LW_EXPORT const lw_plugin* landweave_plugin() {
  return landweave::Registry<@identifier@_plugin>::plugin("@name@");
}
]] @ONLY)
  add_library(${identifier}_plugin MODULE "${entry}")
  target_link_libraries(${identifier}_plugin PRIVATE ${identifier}_passes)
  set_target_properties(${identifier}_plugin PROPERTIES OUTPUT_NAME "${name}" PREFIX "")
  set_target_properties(${identifier}_plugin ${identifier}_passes PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()

# landweave_link_plugins(TARGET NAME...) links those plugins' passes into the target, for platforms that cannot load
# libraries. The target then has landweave::linked_plugins(), to give to a Host.
function(landweave_link_plugins target)
  set(plugins "")
  foreach(name IN LISTS ARGN)
    string(MAKE_C_IDENTIFIER "${name}" identifier)
    target_link_libraries(${target} PRIVATE ${identifier}_passes)
    string(APPEND plugins "      landweave::Registry<::${identifier}_plugin>::plugin(\"${name}\"),\n")
    string(APPEND tags "struct ${identifier}_plugin;\n")
  endforeach()
  set(list "${CMAKE_CURRENT_BINARY_DIR}/${target}_linked_plugins.cpp")
  file(CONFIGURE OUTPUT "${list}" CONTENT [[
#include <landweave/sdk/registry.hpp>

@tags@
std::vector<const lw_plugin*> landweave::linked_plugins() {
  return {
@plugins@  };
}
]] @ONLY)
  target_sources(${target} PRIVATE "${list}")
endfunction()
