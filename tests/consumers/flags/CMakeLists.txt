# Sets a flag in every way that CMake has, most of them after the call.
cmake_minimum_required(VERSION 3.25)
project(flags CXX)
find_package(cleat REQUIRED)

add_executable(app main.cpp)
cleat_add_kernels(app kernels.cpp)

target_link_libraries(app PRIVATE cleat::executor)
set_target_properties(app PROPERTIES CXX_STANDARD 23 UNITY_BUILD ON COMPILE_FLAGS -DFROM_PROPERTY=1)
target_precompile_headers(app PRIVATE precompiled.hpp)
target_compile_options(app PRIVATE
    "SHELL:-D FROM_SHELL=1"
    $<$<COMPILE_LANGUAGE:CXX>:-DFROM_LANGUAGE=1>
    $<$<COMPILE_LANGUAGE:C>:-UFROM_LANGUAGE>
    $<$<CXX_COMPILER_ID:GNU>:-fno-tree-vrp>)
target_compile_definitions(app PRIVATE [[PRICE="$5 each"]] IS_DEBUG=$<CONFIG:Debug>)
add_definitions(-DFROM_DIRECTORY=1 -funsigned-char)
string(APPEND CMAKE_CXX_FLAGS_RELEASE " -DFROM_BUILD_TYPE=1")
string(APPEND CMAKE_CXX_FLAGS_DEBUG " -DFROM_BUILD_TYPE=2")
set_property(SOURCE kernels.cpp PROPERTY COMPILE_OPTIONS -DFROM_SOURCE=1)

add_library(settings INTERFACE)
target_compile_options(settings INTERFACE -fwrapv)
target_link_libraries(app PRIVATE settings)

if(NO_ASSERTIONS)
    target_compile_definitions(app PRIVATE NDEBUG)
endif()
