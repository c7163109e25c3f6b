if(NOT TARGET cleat_translator_core)
    return()
endif()
add_executable(translator_test analysis_subjects.cpp emit_test.cpp gpu_subjects.cpp ir_parser.cpp
               ir_test.cpp offsets_test.cpp pass_subjects.cpp sharing_subjects.cpp)
target_compile_definitions(translator_test PRIVATE IR_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/ir")
target_link_libraries(translator_test PRIVATE cleat_translator_core cleat_test_main)
target_compile_options(translator_test PRIVATE -O0)
add_test(NAME translator COMMAND translator_test)
