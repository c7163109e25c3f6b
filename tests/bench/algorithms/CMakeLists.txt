find_library(CLEAT_CLBLAST clblast)
if(NOT CLEAT_CLBLAST)
    message(STATUS "bench_algorithms needs libclblast-dev")
    return()
endif()

add_executable(bench_algorithms boost.cpp main.cpp)
target_link_libraries(bench_algorithms PRIVATE cleat::executor OpenCL::OpenCL ${CLEAT_CLBLAST} ${CMAKE_DL_LIBS})
cleat_add_kernels(bench_algorithms updates.cpp)
# Its work is on the device, and its templates are slow to optimise.
set_property(SOURCE boost.cpp PROPERTY COMPILE_OPTIONS -O1)
