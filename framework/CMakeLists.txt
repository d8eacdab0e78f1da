find_package(Boost 1.74 REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(spdlog REQUIRED)
find_package(TBB REQUIRED)
find_package(yaml-cpp REQUIRED)
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET pugixml spng libxxhash libzstd zlib)

# Highway compiles a source once for each instruction set by including it again, which a unity build would break.
function(landweave_keep_simd_apart)
  foreach(source IN LISTS ARGN)
    file(STRINGS "${source}" dispatches REGEX "foreach_target" LIMIT_COUNT 1)
    if(dispatches)
      set_source_files_properties("${source}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    endif()
  endforeach()
endfunction()

add_library(landweave_simd INTERFACE)
target_link_libraries(landweave_simd INTERFACE hwy::hwy)
target_include_directories(landweave_simd INTERFACE "${PROJECT_SOURCE_DIR}")
# The four levels of LANDWEAVE_SIMD. The two maths flags let plain loops vectorise, and change no value.
# On Arm that leaves NEON: the kernels keep vectors in arrays, which SVE's have no size for.
target_compile_definitions(landweave_simd INTERFACE
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
target_compile_options(landweave_simd INTERFACE -fno-math-errno -fno-trapping-math)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  # Highway asks for this with NEON, and g++ cannot inline its types into code without it. No kernel uses a cipher.
  target_compile_options(landweave_simd INTERFACE -march=armv8-a+crypto)
  # Braces do not clear a NEON vector, so g++ warns where noise shifts blank lines out of its window unread.
  target_compile_options(landweave_simd INTERFACE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
endif()

file(GLOB kernel_sources CONFIGURE_DEPENDS kernels/*.cpp)
landweave_keep_simd_apart(${kernel_sources})
add_library(landweave_sdk STATIC ${kernel_sources})
add_library(Landweave::sdk ALIAS landweave_sdk)
target_include_directories(landweave_sdk PUBLIC
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" $<INSTALL_INTERFACE:include>)
target_compile_features(landweave_sdk PUBLIC cxx_std_20)
# A fused multiply-add rounds once where two operations round twice, so worlds would differ between processors.
target_compile_options(landweave_sdk PUBLIC -ffp-contract=off)
target_link_libraries(landweave_sdk PRIVATE $<BUILD_INTERFACE:landweave_simd>)
set_target_properties(landweave_sdk PROPERTIES EXPORT_NAME sdk CXX_VISIBILITY_PRESET hidden)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS
  batch/*.cpp capi/*.cpp engine/*.cpp expression/*.cpp formats/*.cpp host/*.cpp pipeline/*.cpp platform/*.cpp
  views/*.cpp world/*.cpp)
landweave_keep_simd_apart(${library_sources})
add_library(landweave SHARED ${library_sources})
add_library(Landweave::landweave ALIAS landweave)
set_target_properties(landweave PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS library_sources)
  string(REGEX REPLACE ".*/([^/]+)/[^/]+$" "\\1" folder "${source}")
  set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${folder})
endforeach()
target_include_directories(landweave PUBLIC
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>" $<INSTALL_INTERFACE:include>)
target_compile_features(landweave PUBLIC cxx_std_20)
target_compile_options(landweave PRIVATE -fno-semantic-interposition)
target_compile_definitions(landweave PRIVATE BOOST_DLL_USE_STD_FS)
set_source_files_properties(host/version.cpp PROPERTIES COMPILE_DEFINITIONS "LANDWEAVE_VERSION=\"${PROJECT_VERSION}\"")
target_link_libraries(landweave PRIVATE landweave_sdk landweave_simd Boost::headers fmt::fmt nlohmann_json::nlohmann_json
  PkgConfig::codecs spdlog::spdlog TBB::tbb yaml-cpp ${CMAKE_DL_LIBS})
set_target_properties(landweave PROPERTIES VISIBILITY_INLINES_HIDDEN ON)
if(LANDWEAVE_FUZZ)
  target_compile_options(landweave PRIVATE -fsanitize=fuzzer-no-link)
endif()

add_subdirectory(mpi)
