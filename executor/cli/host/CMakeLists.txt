# cleat carries the harness as text, and compiles it beside the user's file.
file(READ harness.cpp harness_text)
file(READ protocol.hpp protocol_text)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS harness.cpp protocol.hpp)
configure_file(harness_text.hpp.in harness_text.hpp @ONLY)

# Never linked: this is how the compiler's warnings and clang-tidy see it.
add_library(cleat_cli_harness OBJECT harness.cpp)
target_link_libraries(cleat_cli_harness PRIVATE cleat::kernel)

add_library(cleat_cli_host STATIC compile.cpp failure.cpp host_program.cpp memory_image.cpp)
target_include_directories(cleat_cli_host PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(cleat_cli_host PUBLIC cleat::runtime)
# Nothing here is hot, and the compiler takes far longer than any of it.
target_compile_options(cleat_cli_host PRIVATE $<$<CONFIG:Release>:-O0>)
