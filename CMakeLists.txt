cmake_minimum_required(VERSION 3.25)
project(cleat VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Compute kernels in ordinary C++, run on any OpenCL 1.2 device")

option(CLEAT_BUILD_TRANSLATOR "Build cleat-translate, which needs Clang's libraries" ON)
option(CLEAT_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(CLEAT_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(CLEAT_WARNINGS_AS_ERRORS "Stop the build at a compiler warning" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/compile_options.cmake)
include(third_party/dependencies.cmake)

add_subdirectory(kernels)
add_subdirectory(executor)
if(CLEAT_BUILD_TRANSLATOR)
    add_subdirectory(translator)
endif()
if(CLEAT_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
