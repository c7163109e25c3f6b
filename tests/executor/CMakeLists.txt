set(data ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/executor-test-data)
foreach(file handwritten.cl handwritten.h)
    configure_file(kernels/${file} ${data}/${file} COPYONLY)
endforeach()

set(suites handwritten metadata planning)

list(TRANSFORM suites APPEND _test.cpp OUTPUT_VARIABLE sources)
add_executable(executor_tests ${sources})
target_compile_options(executor_tests PRIVATE -O0)
target_link_libraries(executor_tests PRIVATE cleat::runtime cleat_test_main)

foreach(suite IN LISTS suites)
    add_test(NAME executor.${suite} COMMAND executor_tests --test-suite=${suite})
    set_tests_properties(executor.${suite} PROPERTIES
        LABELS executor ENVIRONMENT CLEAT_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache)
endforeach()
