find_package(OpenMP REQUIRED COMPONENTS CXX)

add_executable(bench_kernels contest.cpp main.cpp twin.cpp workloads.cpp)
target_include_directories(bench_kernels PRIVATE ${PROJECT_SOURCE_DIR}/kernels/examples)
target_link_libraries(bench_kernels PRIVATE cleat::executor OpenCL::OpenCL OpenMP::OpenMP_CXX ${CMAKE_DL_LIBS})
# OpenCL's square root sets no errno either.
set_property(SOURCE workloads.cpp PROPERTY COMPILE_OPTIONS -O3 -march=native -fno-math-errno)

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
