lampwright_library(lampwright_ui)
target_precompile_headers(lampwright_ui PRIVATE <QtWidgets>)
# Widget code gains nothing from -O2, and builds far quicker without it.
target_compile_options(lampwright_ui PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(lampwright_ui PUBLIC lampwright_design lampwright_formats lampwright_raster lampwright_report
    Qt6::Concurrent Qt6::OpenGLWidgets Qt6::Svg Qt6::Widgets)
lampwright_resources(lampwright_ui docs /docs)
