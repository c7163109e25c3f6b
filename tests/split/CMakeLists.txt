if(NOT TARGET cleat::translate)
    return()
endif()
include(../translate_modules.cmake)
set(python /usr/bin/python3 -B)
set(random_kernels ${CMAKE_CURRENT_BINARY_DIR}/random_kernels.cpp)
add_custom_command(OUTPUT ${random_kernels} DEPENDS random_kernels.py
    COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/random_kernels.py 1 60 ${random_kernels})
translate_modules(split_modules kernels.cpp ${random_kernels})
set(modules ${CMAKE_CURRENT_BINARY_DIR}/modules)

add_executable(split_tests launch_test.cpp planning_test.cpp random_test.cpp)
target_include_directories(split_tests SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
add_dependencies(split_tests split_modules)
target_compile_options(split_tests PRIVATE -O0)
configure_file(kernels.cpp modules/kernels.cpp COPYONLY)
target_link_libraries(split_tests PRIVATE cleat::runtime cleat_test_main)

set(environment CLEAT_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache "POCL_DEVICES=pthread pthread")
foreach(suite launch planning random)
    add_test(NAME split.${suite} COMMAND split_tests --test-suite=${suite})
    set_tests_properties(split.${suite} PROPERTIES LABELS split ENVIRONMENT "${environment}")
endforeach()

# The command line's tests need two devices, so they name their own driver.
list(APPEND environment CLEAT=$<TARGET_FILE:cleat_cli> SPLIT_MODULE=${modules}/kernels.json
     OCL_ICD_VENDORS=/etc/OpenCL/vendors/pocl.icd LD_LIBRARY_PATH=)
add_test(NAME split.cli
         COMMAND ${python} -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/test_cli.py)
add_library(hold_replies MODULE hold_replies.cpp)
set_target_properties(hold_replies PROPERTIES CXX_VISIBILITY_PRESET default)
add_test(NAME split.remote COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/test_remote.py
                                   ${PROJECT_BINARY_DIR}/drivers/pocl-remote $<TARGET_FILE:hold_replies>)
set_tests_properties(split.cli split.remote PROPERTIES
    LABELS split ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77)
set_tests_properties(split.remote PROPERTIES RUN_SERIAL ON)
