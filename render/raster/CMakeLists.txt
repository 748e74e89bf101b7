find_package(meshoptimizer REQUIRED)

lampwright_library(lampwright_raster)
lampwright_resources(lampwright_raster shaders /shaders)
target_link_libraries(lampwright_raster PUBLIC lampwright_trace Qt6::OpenGL PRIVATE meshoptimizer::meshoptimizer)

find_package(OpenGL COMPONENTS GLX)
find_package(X11)
if(OpenGL_GLX_FOUND AND X11_FOUND)
    # Xlib's macros clash with Qt's names, so this file is always compiled by itself.
    set_source_files_properties(private_driver.cpp PROPERTIES COMPILE_DEFINITIONS LAMPWRIGHT_HAS_GLX
        SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
    target_link_libraries(lampwright_raster PRIVATE OpenGL::GLX X11::X11)
endif()
