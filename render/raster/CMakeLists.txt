find_package(meshoptimizer REQUIRED)

lampwright_library(lampwright_raster)
lampwright_resources(lampwright_raster shaders /shaders)
target_link_libraries(lampwright_raster PUBLIC lampwright_rays Qt6::OpenGL PRIVATE meshoptimizer::meshoptimizer)
