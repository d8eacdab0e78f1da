find_package(PkgConfig REQUIRED)
pkg_check_modules(export_peers REQUIRED IMPORTED_TARGET spng libzstd zlib)
target_link_libraries(${program} PRIVATE PkgConfig::export_peers)
