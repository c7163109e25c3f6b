if(NOT TARGET cleat::translate)
    return()
endif()

add_library(offload_library SHARED library.cpp)
target_link_libraries(offload_library PUBLIC cleat::executor doctest::doctest)
target_compile_definitions(offload_library PRIVATE DOCTEST_CONFIG_DISABLE)
cleat_offload(offload_library library.cpp)

set(sources captures_test.cpp places_test.cpp algorithms_test.cpp)
add_executable(offload_test ${sources})
target_link_libraries(offload_test PRIVATE offload_library cleat_test_main)
target_compile_options(offload_test PRIVATE -O0)
cleat_offload(offload_test ${sources})

foreach(way device host gpu)
    add_test(NAME offload.${way} COMMAND offload_test)
    set_tests_properties(offload.${way} PROPERTIES FAIL_REGULAR_EXPRESSION "${oclgrind_reports}"
                         ENVIRONMENT CLEAT_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache)
endforeach()
set_property(TEST offload.host APPEND PROPERTY ENVIRONMENT CLEAT_DEVICE=host)
# Its buffers go on the default device, which llvmpipe never is.
set_property(TEST offload.host PROPERTY SKIP_REGULAR_EXPRESSION "rusticl [^ ]* miscompiles")
# With copies, a kernel that reaches past what it was given cannot find the host's bytes there.
set_property(TEST offload.gpu APPEND PROPERTY ENVIRONMENT
             CLEAT_VARIANT=gpu CLEAT_ALGORITHM_FORM=gpu CLEAT_ZERO_COPY=0)

# A program cannot link a sanitized library without being built that way itself.
if(CLEAT_TEST_PYTHON AND CLEAT_INSTALL AND CLEAT_BUILD_TRANSLATOR
   AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    add_test(NAME offload.builds COMMAND ${CLEAT_TEST_PYTHON} -B -m pytest -q -p no:cacheprovider
                                         ${CMAKE_CURRENT_SOURCE_DIR})
    set(variables CLEAT_BUILD_DIR=${PROJECT_BINARY_DIR} CLEAT_TRANSLATOR=$<TARGET_FILE:cleat::translate>
        CLEAT_CLANG=${CLEAT_LLVM_ROOT}/bin/clang++ CLEAT_TEST_MAIN=$<TARGET_FILE:cleat_test_main>
        CLEAT_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache)
    # Each install writes its manifest in the build folder.
    set_tests_properties(offload.builds PROPERTIES RESOURCE_LOCK install ENVIRONMENT "${variables}")
endif()
