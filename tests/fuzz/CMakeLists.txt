option(CLEAT_BUILD_FUZZERS "Build the libFuzzer targets, which need Clang" OFF)

add_library(cleat_parser_properties STATIC properties.cpp)
target_link_libraries(cleat_parser_properties PUBLIC cleat_formats)
target_compile_options(cleat_parser_properties PUBLIC -O0)

add_executable(parser_properties_test properties_test.cpp)
target_link_libraries(parser_properties_test PRIVATE cleat_parser_properties cleat_test_main)
add_test(NAME cli.parser_properties COMMAND parser_properties_test)

if(CLEAT_BUILD_FUZZERS)
    set(checks address,undefined,float-cast-overflow)
    target_compile_options(cleat_formats PUBLIC
        -fsanitize=fuzzer-no-link,${checks} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
    target_link_options(cleat_formats PUBLIC -fsanitize=fuzzer-no-link,${checks})
endif()

foreach(parser npy table json argument)
    if(CLEAT_BUILD_FUZZERS)
        add_executable(fuzz_${parser} fuzz_target.cpp)
        target_link_options(fuzz_${parser} PRIVATE -fsanitize=fuzzer)
    else()
        add_library(fuzz_${parser} OBJECT EXCLUDE_FROM_ALL fuzz_target.cpp) # For clang-tidy.
    endif()
    target_link_libraries(fuzz_${parser} PRIVATE cleat_parser_properties)
    target_compile_definitions(fuzz_${parser} PRIVATE CLEAT_FUZZ_PARSER="${parser}")
endforeach()
