lampwright_library(lampwright_trace)
target_link_libraries(lampwright_trace PUBLIC lampwright_rays)
lampwright_hot(lampwright_trace)

# Optional, as Debian has none.
find_package(OpenImageDenoise 2 QUIET)
message(STATUS "Open Image Denoise for traced stills: ${OpenImageDenoise_FOUND}")
set_source_files_properties(trained_filter.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
if(OpenImageDenoise_FOUND)
    target_link_libraries(lampwright_trace PRIVATE OpenImageDenoise)
    set_source_files_properties(trained_filter.cpp PROPERTIES COMPILE_DEFINITIONS LAMPWRIGHT_HAS_OIDN)
endif()
