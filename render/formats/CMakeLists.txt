find_package(nlohmann_json 3.11 REQUIRED)
find_package(OpenEXR 3 REQUIRED)

lampwright_library(lampwright_formats)
lampwright_resources(lampwright_formats resources /)
target_link_libraries(lampwright_formats PUBLIC lampwright_scene
    PRIVATE nlohmann_json::nlohmann_json OpenEXR::OpenEXR TBB::tbb)
