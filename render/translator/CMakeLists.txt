find_package(assimp REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Xml)

lampwright_library(lampwright_translator)
target_link_libraries(lampwright_translator PUBLIC lampwright_formats PRIVATE assimp::assimp Qt6::Xml)

add_executable(lampwright-translator main.cpp)
target_link_libraries(lampwright-translator PRIVATE lampwright_translator)
set_target_properties(lampwright-translator PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
