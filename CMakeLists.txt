cmake_minimum_required(VERSION 3.25)
project(Lampwright VERSION 0.2.0 DESCRIPTION "A lighting editor with numbers you can trust" LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_AUTOMOC ON)

option(LAMPWRIGHT_WERROR "Treat compiler warnings as errors" OFF)
include(CTest)

find_package(Qt6 6.4 REQUIRED COMPONENTS Concurrent Gui OpenGL OpenGLWidgets Svg Widgets)
find_package(glm REQUIRED)
find_package(TBB REQUIRED)

find_program(CCACHE ccache)
if(CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE})
endif()

add_compile_definitions(QT_DISABLE_DEPRECATED_BEFORE=0x060400 QT_NO_FOREACH)
add_compile_options(-fno-math-errno "$<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>")

set(LAMPWRIGHT_ENGINE_HEADERS <QtCore> <QImage> <glm/glm.hpp> <glm/ext.hpp>
    <algorithm> <functional> <map> <memory> <numbers> <optional> <ranges> <span> <stop_token> <variant> <vector>)

# Lets TARGET, and whatever links it, include from FOLDER. No target sees the source root, so an include that runs
# against the link order does not compile.
function(lampwright_expose target folder)
    set(root ${PROJECT_BINARY_DIR}/include/${target})
    cmake_path(GET folder PARENT_PATH parent)
    file(MAKE_DIRECTORY ${root}/${parent})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${root}/${folder} SYMBOLIC)
    target_include_directories(${target} PUBLIC ${root})
endfunction()

# Makes the current folder a static library.
function(lampwright_library target)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(${target} STATIC ${sources})
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
    lampwright_expose(${target} ${folder})
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wfloat-conversion -Wold-style-cast
        -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough -Wno-missing-field-initializers
        $<$<BOOL:${LAMPWRIGHT_WERROR}>:-Werror>)
    # In a unity build, GCC takes every source for a header.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    target_precompile_headers(${target} PRIVATE ${LAMPWRIGHT_ENGINE_HEADERS})
endfunction()

# For a library in the tracer's inner loops. Its loops with branches must be vectorised. Its vec3s must not be: reading
# three floats as one just after they were written one by one stalls the processor.
function(lampwright_hot target)
    target_compile_options(${target} PRIVATE -fno-trapping-math -fno-semantic-interposition -fopenmp-simd
        $<$<CONFIG:Release>:-O3> $<$<CONFIG:Sanitize>:-O1>)
endfunction()

# Builds every file below FOLDER but the scripts that make them into whatever links TARGET, as the Qt resources under PREFIX.
function(lampwright_resources target folder prefix)
    set(base ${PROJECT_SOURCE_DIR}/${folder})
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${base}/*)
    list(FILTER files EXCLUDE REGEX "/make_[^/]*\\.py$|\\.pyc$")
    if(files)
        qt_add_resources(${target} ${folder} PREFIX ${prefix} BASE ${base} FILES ${files} OUTPUT_TARGETS objects)
        # In a unity build, CMake 3.28 has no rule for an object library's moc file.
        set_target_properties(${objects} PROPERTIES AUTOMOC OFF)
    endif()
endfunction()

add_subdirectory(render/scene)
add_subdirectory(render/lights)
add_subdirectory(render/formats)
add_subdirectory(render/translator)
add_subdirectory(render/rays)
add_subdirectory(render/raster)
add_subdirectory(render/trace)
add_subdirectory(render/design)
add_subdirectory(render/report)
add_subdirectory(ui)
add_subdirectory(app)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
