lampwright_library(lampwright_trace)
target_link_libraries(lampwright_trace PUBLIC lampwright_rays)
# The light tree and the filter rely on loops with branches being vectorised.
target_compile_options(lampwright_trace PRIVATE -fno-trapping-math -fopenmp-simd $<$<CONFIG:Release>:-O3>
    $<$<CONFIG:Sanitize>:-O1>)
