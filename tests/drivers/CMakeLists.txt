if(NOT TARGET cleat::translate OR NOT CLEAT_TEST_PYTHON)
    return()
endif()
find_program(CLEAT_TEST_CLANG NAMES clang-19 clang-22 clang REQUIRED)

# The modules that the build translates. The cases and the random programs check their own.
add_test(NAME drivers.gpu_targets
         COMMAND ${CLEAT_TEST_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/compile_for_gpus.py
                 ${PROJECT_BINARY_DIR}/executor ${PROJECT_BINARY_DIR}/kernels
                 ${PROJECT_BINARY_DIR}/tests/executor ${PROJECT_BINARY_DIR}/tests/kernels/modules
                 --vendors ${PROJECT_BINARY_DIR}/drivers
                 --clang ${CLEAT_TEST_CLANG} --passed ${CMAKE_CURRENT_BINARY_DIR}/compiled)

include(../translate_modules.cmake)
translate_modules(drivers_modules null_pointers.cpp)
add_test(NAME drivers.amd_nulls
         COMMAND ${CLEAT_TEST_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/check_nulls.py
                 ${CMAKE_CURRENT_BINARY_DIR}/modules/null_pointers.cl ${CLEAT_TEST_CLANG})
