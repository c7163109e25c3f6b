cmake_minimum_required(VERSION 3.25)
project(molecular_dynamics CXX)

if(NOT TARGET cleat::executor)
    find_package(cleat REQUIRED)
endif()
find_package(OpenMP REQUIRED COMPONENTS CXX)
add_executable(molecular_dynamics main.cpp)
target_link_libraries(molecular_dynamics PRIVATE cleat::executor OpenMP::OpenMP_CXX)
# For the OpenMP loops that it is compared with.
target_compile_options(molecular_dynamics PRIVATE -O3 -march=native -fno-math-errno)
cleat_add_kernels(molecular_dynamics kernels.cpp)
