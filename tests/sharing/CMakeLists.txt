if(TARGET cleat::translate AND TARGET cleat_cli AND CLEAT_TEST_PYTHON)
    add_test(NAME sharing COMMAND ${CLEAT_TEST_PYTHON} -B -m pytest -q -rs -p no:cacheprovider
                                  ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(sharing PROPERTIES ENVIRONMENT CLEAT=$<TARGET_FILE:cleat_cli>)
endif()

if(TARGET cleat::translate)
    add_subdirectory(${PROJECT_SOURCE_DIR}/executor/examples/conjugate_gradients conjugate_gradients)
    add_subdirectory(${PROJECT_SOURCE_DIR}/executor/examples/molecular_dynamics molecular_dynamics)
    add_test(NAME examples.conjugate_gradients COMMAND conjugate_gradients 12 15)
    add_test(NAME examples.conjugate_gradients_lambdas COMMAND conjugate_gradients_lambdas 12 15)
    add_test(NAME examples.molecular_dynamics COMMAND molecular_dynamics 5 4)
    set_tests_properties(examples.conjugate_gradients examples.conjugate_gradients_lambdas
                         examples.molecular_dynamics PROPERTIES
        ENVIRONMENT "CLEAT_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache;OMP_WAIT_POLICY=passive"
        SKIP_REGULAR_EXPRESSION "needs cl_khr_fp64")
endif()
