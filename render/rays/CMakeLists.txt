find_package(embree REQUIRED)

lampwright_library(lampwright_rays)
target_link_libraries(lampwright_rays PUBLIC lampwright_lights TBB::tbb PRIVATE embree)
target_compile_definitions(lampwright_rays PRIVATE LAMPWRIGHT_EMBREE_MAJOR=${embree_VERSION_MAJOR})
lampwright_hot(lampwright_rays)
