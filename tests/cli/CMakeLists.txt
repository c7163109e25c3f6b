add_executable(formats_test formats_test.cpp)
target_link_libraries(formats_test PRIVATE cleat_formats cleat_test_main)
target_compile_options(formats_test PRIVATE -O0)
add_test(NAME cli.formats COMMAND formats_test)
