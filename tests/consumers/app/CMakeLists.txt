cmake_minimum_required(VERSION 3.25)
project(app CXX)

if(CLEAT_URL)
    include(FetchContent)
    FetchContent_Declare(cleat GIT_REPOSITORY ${CLEAT_URL} GIT_TAG ${CLEAT_COMMIT})
    FetchContent_MakeAvailable(cleat)
else()
    find_package(cleat 0.1 REQUIRED)
endif()

# The program gets the header, and cleat, from a library that it links.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_library(kernels STATIC ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
target_compile_options(kernels PUBLIC -Wall -Wextra -Wpedantic -Werror)
target_include_directories(kernels PUBLIC include)
target_compile_definitions(kernels PUBLIC SCALE=2 [[NOTE="a */ \"b\" ?!/"]])
target_link_libraries(kernels PRIVATE cleat::executor)
cleat_add_kernels(kernels 3d-blur.cpp)

add_executable(app main.cpp)
target_link_libraries(app PRIVATE kernels)
