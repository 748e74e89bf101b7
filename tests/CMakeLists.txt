if(CMAKE_BUILD_TYPE STREQUAL "Fuzz")
    add_subdirectory(fuzz)
    return()
endif()

find_package(Qt6 REQUIRED COMPONENTS Test)

# Programs and libraries must agree on this flag to share a precompiled header.
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
add_compile_options(-fPIC)

set_source_files_properties(support/paths.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_DEFINITIONS
    "LAMPWRIGHT_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";LAMPWRIGHT_PROGRAM=\"${PROJECT_BINARY_DIR}/lampwright\"")

# A program looks for the translator beside itself.
file(CREATE_LINK ../lampwright-translator ${CMAKE_CURRENT_BINARY_DIR}/lampwright-translator SYMBOLIC)

# Each *_test.cpp below FOLDER is one Qt Test program, linked to the libraries given. The folder's other sources are
# its fixtures.
function(lampwright_tests folder)
    file(GLOB tests CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    file(GLOB fixtures CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h support/*.cpp support/*.h)
    list(FILTER fixtures EXCLUDE REGEX "_test\\.cpp$")

    set(library ${folder}_fixtures)
    add_library(${library} STATIC ${fixtures})
    lampwright_expose(${library} tests)
    target_link_libraries(${library} PUBLIC ${ARGN} Qt6::Test)
    target_compile_options(${library} PUBLIC -O0)
    target_precompile_headers(${library} PRIVATE ${LAMPWRIGHT_ENGINE_HEADERS} <QtTest>)

    foreach(source ${tests})
        cmake_path(GET source STEM name)
        add_executable(${name} ${source})
        target_link_libraries(${name} PRIVATE ${library})
        target_precompile_headers(${name} REUSE_FROM ${library})
        set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
        add_dependencies(${name} lampwright-translator)
        add_test(NAME ${name} COMMAND ${name})
        set_tests_properties(${name} PROPERTIES LABELS ${folder} TIMEOUT 600)
    endforeach()
endfunction()

lampwright_tests(model lampwright_formats)
lampwright_tests(trace lampwright_formats lampwright_trace)
lampwright_tests(design lampwright_design lampwright_formats)
lampwright_tests(render lampwright_design lampwright_formats lampwright_raster)
lampwright_tests(cli lampwright_formats)
lampwright_tests(gui lampwright_ui)

add_executable(window_times EXCLUDE_FROM_ALL benchmarks/window_times.cpp)
target_link_libraries(window_times PRIVATE gui_fixtures)

# Declared in every build, so that clang-tidy sees it.
add_library(stand_ins OBJECT EXCLUDE_FROM_ALL sanitizers/clone.cpp sanitizers/hand_overs.cpp)
set_target_properties(stand_ins PROPERTIES AUTOMOC OFF)
target_link_libraries(stand_ins PRIVATE Qt6::Core)
if(CMAKE_CXX_FLAGS_SANITIZE MATCHES "thread")
    target_link_libraries(lampwright_formats INTERFACE $<TARGET_OBJECTS:stand_ins>)
endif()
