include(CMakePackageConfigHelpers)

# The install carries the libraries that it needs beyond the system's own, and finds everything relative to itself.
set_target_properties(landweave PROPERTIES INSTALL_RPATH "$ORIGIN/landweave/runtime")
set_target_properties(landweave_cli PROPERTIES EXPORT_NAME cli INSTALL_RPATH "$ORIGIN/../lib;$ORIGIN/../lib/landweave/runtime")
install(TARGETS landweave landweave_cli landweave_sdk EXPORT LandweaveTargets RUNTIME_DEPENDENCY_SET needed
  LIBRARY DESTINATION lib ARCHIVE DESTINATION lib)
install(RUNTIME_DEPENDENCY_SET needed DESTINATION lib/landweave/runtime
  PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|z|dl|rt|pthread|gcc_s|stdc\\+\\+|asan|ubsan)\\.so")
install(DIRECTORY framework/include/ DESTINATION include)
install(DIRECTORY pipelines schemas docs examples DESTINATION share/landweave PATTERN build EXCLUDE)

write_basic_package_version_file("${PROJECT_BINARY_DIR}/LandweaveConfigVersion.cmake" COMPATIBILITY SameMinorVersion)
install(EXPORT LandweaveTargets NAMESPACE Landweave:: DESTINATION lib/cmake/Landweave)
install(FILES cmake/LandweaveConfig.cmake cmake/LandweavePlugin.cmake "${PROJECT_BINARY_DIR}/LandweaveConfigVersion.cmake"
  DESTINATION lib/cmake/Landweave)

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_NAME landweave)
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
include(CPack)
