lampwright_library(lampwright_report)
target_precompile_headers(lampwright_report PRIVATE <QPainter> <QPainterPath>)
target_compile_definitions(lampwright_report PRIVATE LAMPWRIGHT_VERSION="${PROJECT_VERSION}")
target_link_libraries(lampwright_report PUBLIC lampwright_formats lampwright_design PRIVATE Qt6::Svg)
