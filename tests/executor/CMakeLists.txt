# The data lies beside the programs, so that build/bin runs on a machine with only a driver.
set(data ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/executor-test-data)
foreach(file kernels/handwritten.cl kernels/handwritten.h kernels/plain.cl kernels/suite.cpp
             version_1/version_1.cl version_1/version_1.json
             version_1/stored_math.cl version_1/stored_math.json
             version_2/version_2.cl version_2/version_2.json)
    cmake_path(GET file FILENAME name)
    configure_file(${file} ${data}/${name} COPYONLY)
endforeach()
if(WIN32 AND CMAKE_CROSSCOMPILING)
    # Wine hands the source to a Linux driver, which could not find a header by its Windows path.
    file(READ kernels/handwritten.h header)
    file(READ kernels/handwritten.cl source)
    string(REPLACE "#include \"handwritten.h\"\n" "${header}" source "${source}")
    file(WRITE ${data}/handwritten.cl "${source}")
endif()

# One program, and one test for each SUITE_test.cpp.
function(add_suites program)
    list(TRANSFORM ARGN APPEND _test.cpp OUTPUT_VARIABLE sources)
    add_executable(${program} ${sources})
    target_compile_options(${program} PRIVATE -O0)
    target_link_libraries(${program} PRIVATE cleat::runtime cleat_test_main)
    set_target_properties(${program} PROPERTIES BUILD_RPATH_USE_ORIGIN ON)
    foreach(suite IN LISTS ARGN)
        add_test(NAME executor.${suite} COMMAND ${program} --test-suite=${suite})
        set_tests_properties(executor.${suite} PROPERTIES
            LABELS executor ENVIRONMENT CLEAT_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache
            FAIL_REGULAR_EXPRESSION ${oclgrind_reports})
    endforeach()
endfunction()

set(suites buffer candidates contest interop metadata planning)
if(NOT CMAKE_CROSSCOMPILING)
    list(APPEND suites cache handwritten loading shared_memory)
endif()
if(NOT TARGET cleat::translate)
    add_suites(executor_tests ${suites})
    return()
endif()

list(APPEND suites failure launch printing structs typed)
if(CMAKE_CROSSCOMPILING)
    add_suites(executor_tests ${suites})
else()
    add_suites(executor_tests ${suites} fields process service threads translation)
    set_property(TEST executor.fields executor.translation APPEND PROPERTY
                 ENVIRONMENT CLEAT_TRANSLATOR=$<TARGET_FILE:cleat::translate>)
endif()
# As -fsanitize=undefined does, this narrows what GCC takes for a constant expression.
set_property(SOURCE structs_test.cpp PROPERTY COMPILE_OPTIONS -fno-delete-null-pointer-checks)
cleat_add_kernels(executor_tests kernels/structs.cpp kernels/suite.cpp kernels/talkers.cpp)
set(translated ${CMAKE_CURRENT_BINARY_DIR}/executor_tests.cleat)
add_custom_command(TARGET executor_tests POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E copy ${translated}/suite.cl ${translated}/suite.json
            ${translated}/talkers.cl ${translated}/talkers.json ${data})
if(CMAKE_CROSSCOMPILING)
    return()
endif()

add_library(opencl_shim SHARED shim.cpp shim_disguises.cpp shim_narrow.cpp shim_settings.cpp)
target_link_libraries(opencl_shim PRIVATE cleat_os)
set_target_properties(opencl_shim PROPERTIES CXX_VISIBILITY_PRESET default)
target_compile_options(opencl_shim PRIVATE -O0)
target_include_directories(opencl_shim SYSTEM PRIVATE ${OpenCL_INCLUDE_DIRS})
add_suites(executor_fault_tests disguises faults measuring oddities transfers)
add_dependencies(executor_fault_tests executor_tests)
cleat_add_kernels(executor_fault_tests kernels/demanding.cpp)
target_link_libraries(executor_fault_tests PRIVATE opencl_shim cleat_algorithms ZLIB::ZLIB)
set_property(TEST executor.disguises executor.faults executor.measuring executor.oddities
             executor.transfers
             APPEND PROPERTY ENVIRONMENT OPENCL_LAYERS=$<TARGET_FILE:opencl_shim>)

# A buffer that could not be unmapped leaves Oclgrind taking the next one there for mapped.
set_property(TEST executor.faults PROPERTY FAIL_REGULAR_EXPRESSION)

set(python /usr/bin/python3 -B)
foreach(part devices selftest)
    add_test(NAME cli.posing.${part} COMMAND ${python} -m pytest -q -rfs -p no:cacheprovider
                                             ${PROJECT_SOURCE_DIR}/tests/cli/test_${part}.py)
    set_property(TEST cli.posing.${part} PROPERTY ENVIRONMENT
        CLEAT=$<TARGET_FILE:cleat_cli> SHIM=$<TARGET_FILE:opencl_shim>)
endforeach()
add_test(NAME executor.exported_modules
         COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/test_exported_modules.py)
set_tests_properties(executor.exported_modules PROPERTIES LABELS executor ENVIRONMENT
    "CLEAT_TEST_DATA=${data};CLEAT_TRANSLATOR=$<TARGET_FILE:cleat::translate>;PYTHONPATH=${PROJECT_SOURCE_DIR}/executor/examples")
