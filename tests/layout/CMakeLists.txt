if(CLEAT_TEST_PYTHON)
    add_test(NAME layout COMMAND ${CLEAT_TEST_PYTHON} -B -m pytest -q -p no:cacheprovider
                                 ${CMAKE_CURRENT_SOURCE_DIR}/test_layout.py)
endif()
