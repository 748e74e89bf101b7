find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(OpenEXR 3 REQUIRED)
# libzip's own CMake files fail wherever its command-line tools are not installed.
find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBZIP REQUIRED IMPORTED_TARGET GLOBAL libzip)

lampwright_library(lampwright_formats)
lampwright_resources(lampwright_formats resources /)
target_compile_definitions(lampwright_formats PRIVATE LAMPWRIGHT_VERSION="${PROJECT_VERSION}" QT_NO_EMIT)
target_link_libraries(lampwright_formats PUBLIC lampwright_lights
    PRIVATE draco::draco meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json OpenEXR::OpenEXR
    PkgConfig::LIBZIP TBB::tbb)
