find_package(PkgConfig REQUIRED)
pkg_check_modules(Clp REQUIRED IMPORTED_TARGET GLOBAL clp coinutils)

lampwright_library(lampwright_design)
target_link_libraries(lampwright_design PUBLIC lampwright_trace PRIVATE PkgConfig::Clp)
