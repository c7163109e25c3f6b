if(TARGET cleat::translate AND TARGET cleat_cli AND CLEAT_TEST_PYTHON)
    foreach(profile spaces lanes rows edges walks loops groups tiles)
        add_test(NAME random.${profile}
                 COMMAND ${CLEAT_TEST_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/compare.py
                         --cleat $<TARGET_FILE:cleat_cli> --work ${CMAKE_CURRENT_BINARY_DIR}
                         --profile ${profile} --count 10 --clang ${CLEAT_TEST_CLANG})
    endforeach()
endif()
