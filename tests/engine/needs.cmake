find_package(TBB REQUIRED)
target_link_libraries(${program} PRIVATE TBB::tbb)
