lampwright_library(lampwright_scene)
lampwright_expose(lampwright_scene shaders)
target_link_libraries(lampwright_scene PUBLIC Qt6::Gui glm::glm)
