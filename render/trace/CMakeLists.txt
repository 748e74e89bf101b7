find_package(PkgConfig REQUIRED)
pkg_check_modules(Clp REQUIRED IMPORTED_TARGET GLOBAL clp coinutils)

lampwright_library(lampwright_trace)
target_link_libraries(lampwright_trace PUBLIC lampwright_rays PRIVATE PkgConfig::Clp)
# The light tree and the filter rely on loops with branches being vectorised.
target_compile_options(lampwright_trace PRIVATE -fno-trapping-math -fopenmp-simd $<$<CONFIG:Release>:-O3>
    $<$<CONFIG:Sanitize>:-O1>)
