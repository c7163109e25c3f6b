find_package(OpenMP REQUIRED COMPONENTS CXX)

add_library(bench_contest OBJECT contest.cpp host_mode.cpp main.cpp twin.cpp)
target_include_directories(bench_contest PUBLIC ${PROJECT_SOURCE_DIR}/kernels/examples)
target_link_libraries(bench_contest PUBLIC cleat::executor OpenCL::OpenCL OpenMP::OpenMP_CXX ${CMAKE_DL_LIBS})

# OpenCL's square root sets no errno either.
set(workloads workloads.cpp everyday_workloads.cpp)
add_executable(bench_kernels ${workloads})
target_link_libraries(bench_kernels PRIVATE bench_contest)
target_compile_options(bench_kernels PRIVATE -O3 -march=native -fno-math-errno)

# For the bundle, which may run on another processor.
add_executable(bench_kernels_anywhere EXCLUDE_FROM_ALL ${workloads})
target_link_libraries(bench_kernels_anywhere PRIVATE bench_contest)

file(GLOB twins CONFIGURE_DEPENDS twins/*.cl)
foreach(twin IN LISTS twins)
    cmake_path(GET twin FILENAME name)
    configure_file(${twin} twins/${name} COPYONLY)
endforeach()

if(TARGET cleat::translate)
    include(../../translate_modules.cmake)
    file(GLOB sources CONFIGURE_DEPENDS cpp/*.cpp ${PROJECT_SOURCE_DIR}/kernels/examples/*.cpp)
    translate_modules(bench_kernels_modules ${sources})
endif()

# The same contest, with the C++ as SYCL kernels in place of OpenMP loops. Built only when asked for.
# __CLEAT__ leaves out the host's side of cleat::require, which a device cannot compile.
find_program(CLEAT_SYCL_COMPILER icpx)
if(CLEAT_SYCL_COMPILER)
    get_target_property(sycl_sources bench_contest SOURCES)
    add_custom_target(bench_kernels_sycl
        COMMAND ${CLEAT_SYCL_COMPILER} -fsycl -std=c++20 -O3 -fp-model=precise -fno-math-errno -DNDEBUG -w
                "-I$<JOIN:$<TARGET_PROPERTY:bench_kernels,INCLUDE_DIRECTORIES>,;-I>"
                "-D$<JOIN:$<TARGET_PROPERTY:bench_kernels,COMPILE_DEFINITIONS>;__CLEAT__,;-D>"
                ${sycl_sources} ${workloads} $<TARGET_LINKER_FILE:cleat::executor> -lOpenCL -ldl
                -Wl,-rpath,$<TARGET_FILE_DIR:cleat::executor>,--allow-shlib-undefined
                -o $<TARGET_FILE_DIR:bench_kernels>/bench_kernels_sycl
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} DEPENDS bench_kernels COMMAND_EXPAND_LISTS VERBATIM)
endif()
