if(TARGET cleat::translate AND CLEAT_TEST_PYTHON)
    add_test(NAME bench.count COMMAND ${CLEAT_TEST_PYTHON} -B -m pytest -q -s -p no:cacheprovider
                                      ${CMAKE_CURRENT_SOURCE_DIR}/test_count.py)
    set_property(TEST bench.count PROPERTY ENVIRONMENT CLEAT_BUILD=${PROJECT_BINARY_DIR}
                                                       CLEAT_CLANG=${CLEAT_TEST_CLANG})
endif()
