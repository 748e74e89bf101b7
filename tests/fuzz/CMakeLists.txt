# Each *_fuzzer.cpp is one libFuzzer program. Only the "fuzz" preset has a compiler and flags that can build them.
add_library(fuzz_support OBJECT support.cpp)
lampwright_expose(fuzz_support tests)
target_link_libraries(fuzz_support PUBLIC lampwright_formats)

file(GLOB sources CONFIGURE_DEPENDS *_fuzzer.cpp)
add_custom_target(fuzzers)
foreach(source ${sources})
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE fuzz_support)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers ${name})
endforeach()
