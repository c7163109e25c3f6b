# Python cannot load a sanitized extension.
if(NOT TARGET cleat_python OR NOT TARGET cleat-translate OR CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    return()
endif()
add_test(NAME python.wheel COMMAND ${Python_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/run_from_wheel.py
                                   ${PROJECT_BINARY_DIR})
set_tests_properties(python.wheel PROPERTIES LABELS python)
