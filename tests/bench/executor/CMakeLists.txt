add_executable(bench_executor main.cpp)
target_link_libraries(bench_executor PRIVATE cleat::runtime)
target_compile_definitions(bench_executor PRIVATE
    COMPILER="${CMAKE_CXX_COMPILER}" SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    TRANSLATOR="$<TARGET_FILE:cleat::translate>")
cleat_add_kernels(bench_executor kernels.cpp)
cleat_offload(bench_executor main.cpp)
