cmake_minimum_required(VERSION 3.25)
project(conjugate_gradients CXX)

if(NOT TARGET cleat::executor)
    find_package(cleat REQUIRED)
endif()
find_package(OpenMP REQUIRED COMPONENTS CXX)
add_executable(conjugate_gradients main.cpp)
target_link_libraries(conjugate_gradients PRIVATE cleat::executor OpenMP::OpenMP_CXX)
# For the OpenMP loops that it is compared with.
target_compile_options(conjugate_gradients PRIVATE -O3 -march=native -fno-math-errno)
cleat_add_kernels(conjugate_gradients kernels.cpp)

add_executable(conjugate_gradients_lambdas lambdas.cpp)
target_link_libraries(conjugate_gradients_lambdas PRIVATE cleat::executor)
cleat_offload(conjugate_gradients_lambdas lambdas.cpp)
