target_sources(${program} PRIVATE "${PROJECT_SOURCE_DIR}/plugins/islands/crossings.cpp")
