# ./dev bundle packs this program, and pack.py says what else.
add_executable(replay replay.cpp)
target_link_libraries(replay PRIVATE cleat::runtime nlohmann_json::nlohmann_json PNG::PNG)
target_compile_options(replay PRIVATE -O0)

if(TARGET cleat::translate AND CLEAT_TEST_PYTHON)
    add_test(NAME bundle COMMAND ${CLEAT_TEST_PYTHON} -B -m pytest -q -p no:cacheprovider
                                 ${CMAKE_CURRENT_SOURCE_DIR}/test_bundle.py)
    set_property(TEST bundle PROPERTY ENVIRONMENT CLEAT_PROGRAMS=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endif()
