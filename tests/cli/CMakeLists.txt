add_executable(formats_test formats_test.cpp round_trip_test.cpp update_test.cpp)
target_link_libraries(formats_test PRIVATE cleat_formats cleat_test_main)
target_compile_options(formats_test PRIVATE -O0)
add_test(NAME cli.formats COMMAND formats_test)

# The system's Python is the one that has Debian's pytest, NumPy and Pillow.
find_program(CLEAT_TEST_PYTHON python3 HINTS /usr/bin)
if(TARGET cleat::translate AND CLEAT_TEST_PYTHON AND NOT CMAKE_CROSSCOMPILING)
    foreach(part formats run commands input flags complex crashes replacing profile structs)
        add_test(NAME cli.end_to_end.${part}
                 COMMAND ${CLEAT_TEST_PYTHON} -B -m pytest -q -rfs -p no:cacheprovider
                         ${CMAKE_CURRENT_SOURCE_DIR}/test_${part}.py)
        set_property(TEST cli.end_to_end.${part} PROPERTY ENVIRONMENT
            CLEAT_VALIDATE_IR=1
            CLEAT=$<TARGET_FILE:cleat_cli> CLEAT_TRANSLATOR=$<TARGET_FILE:cleat::translate>)
    endforeach()
    # The command leaves a signal alone if a sanitizer handles it.
    set_property(TEST cli.end_to_end.crashes PROPERTY ENVIRONMENT_MODIFICATION
                 ASAN_OPTIONS=string_append::handle_segv=0:handle_sigfpe=0)
endif()
