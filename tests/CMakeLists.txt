add_library(cleat_test_main STATIC test_main.cpp)
target_link_libraries(cleat_test_main PUBLIC doctest::doctest)
add_subdirectory(cli)
add_subdirectory(fuzz)
