if(TARGET cleat::translate AND CLEAT_TEST_PYTHON)
    add_test(NAME bench.count COMMAND ${CLEAT_TEST_PYTHON} -B -m pytest -q -s -p no:cacheprovider
                                      ${CMAKE_CURRENT_SOURCE_DIR}/test_count.py)
    set_property(TEST bench.count PROPERTY ENVIRONMENT CLEAT_BUILD=${PROJECT_BINARY_DIR}
                                                       CLEAT_CLANG=${CLEAT_TEST_CLANG})
endif()

if(TARGET cleat::translate AND TARGET cleat_cli AND CLEAT_TEST_PYTHON)
    function(add_bits_test name)
        add_test(NAME bench.${name}
                 COMMAND ${CLEAT_TEST_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/check_bits.py
                         --cleat $<TARGET_FILE:cleat_cli> --work ${CMAKE_CURRENT_BINARY_DIR}/${name}
                         ${ARGN})
    endfunction()

    add_bits_test(bits saxpy stencil convolve transpose matmul nbody black_scholes escape_counts
                  sobel blur hash particles matvec nearest_centre)
    find_program(OCLGRIND oclgrind)
    if(OCLGRIND)
        add_bits_test(oclgrind_races --under "${OCLGRIND} --data-races --max-errors 3"
                      stencil transpose matmul nbody sobel particles matvec)
    endif()
endif()
