lampwright_library(lampwright_app)
target_compile_definitions(lampwright_app PRIVATE LAMPWRIGHT_VERSION="${PROJECT_VERSION}")
target_link_libraries(lampwright_app PUBLIC lampwright_ui)

add_executable(lampwright main.cpp)
target_link_libraries(lampwright PRIVATE lampwright_app)
add_dependencies(lampwright lampwright-translator)
set_target_properties(lampwright PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(install.cmake)
