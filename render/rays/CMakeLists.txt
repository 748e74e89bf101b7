find_package(embree 3 REQUIRED)

lampwright_library(lampwright_rays)
target_link_libraries(lampwright_rays PUBLIC lampwright_scene TBB::tbb PRIVATE embree)
target_compile_options(lampwright_rays PRIVATE $<$<CONFIG:Sanitize>:-O1>)
