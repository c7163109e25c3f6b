# cli_bench.py, beside this file, runs it.
add_executable(bare_saxpy bare_saxpy.c)
target_link_libraries(bare_saxpy PRIVATE OpenCL::OpenCL)
