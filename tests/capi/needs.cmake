# The header must also compile as plain C.
target_sources(${program} PRIVATE capi/from_c.c)
set_source_files_properties(capi/from_c.c PROPERTIES COMPILE_OPTIONS "-std=c99;-pedantic" SKIP_UNITY_BUILD_INCLUSION ON)
