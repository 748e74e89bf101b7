find_package(embree REQUIRED)

lampwright_library(lampwright_rays)
target_link_libraries(lampwright_rays PUBLIC lampwright_scene TBB::tbb PRIVATE embree)
target_compile_definitions(lampwright_rays PRIVATE LAMPWRIGHT_EMBREE_MAJOR=${embree_VERSION_MAJOR})
target_compile_options(lampwright_rays PRIVATE $<$<CONFIG:Sanitize>:-O1>)
