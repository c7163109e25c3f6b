# The executor is compiled once, and linked as libcleat, which exports only the public interface,
# and as a static library for cleat's own tools and tests, which use more of it.
set(pure_sources cache.cpp field_match.cpp files.cpp footprint.cpp geometry.cpp host_process.cpp
    modules.cpp preamble.cpp preprocessing.cpp printed_text.cpp
    process.cpp range.cpp schedule.cpp signature.cpp split_plan.cpp transfers.cpp translate.cpp
    type_match.cpp workarounds.cpp)
set(opencl_sources build.cpp chunk_runner.cpp copy.cpp devices.cpp executor.cpp failures.cpp
    handwritten.cpp host_binding.cpp interop.cpp launcher.cpp memory.cpp opencl.cpp pool.cpp
    printing.cpp program.cpp remote.cpp shared_array.cpp split.cpp submit.cpp)
set(os_sources ../os/environment.cpp ../os/fork.cpp ../os/libraries.cpp ../os/signals.cpp)

set(public_headers $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/executor/include>)

find_package(Threads REQUIRED)
add_library(cleat_objects OBJECT ${os_sources} ${pure_sources} ${opencl_sources})
target_link_libraries(cleat_objects
    PUBLIC cleat::kernel cleat_metadata OpenCL::OpenCL Threads::Threads ${CMAKE_DL_LIBS})
target_include_directories(cleat_objects PUBLIC ${public_headers})
target_include_directories(cleat_objects SYSTEM PRIVATE ${CLEAT_OPENCL_HPP_INCLUDE_DIR})

file(READ math_repairs.cl math_repairs_text)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS math_repairs.cl)
configure_file(math_repairs.hpp.in math_repairs.hpp @ONLY)
set_property(SOURCE preamble.cpp PROPERTY INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})

file(RELATIVE_PATH libdir_to_bindir ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_BINDIR})
set_property(SOURCE translate.cpp PROPERTY COMPILE_DEFINITIONS
             CLEAT_LIBDIR_TO_BINDIR="${libdir_to_bindir}")
set_property(SOURCE cache.cpp PROPERTY COMPILE_DEFINITIONS CLEAT_VERSION="${PROJECT_VERSION}")

add_library(cleat_runtime STATIC)
add_library(cleat::runtime ALIAS cleat_runtime)
target_link_libraries(cleat_runtime PUBLIC cleat_objects)

add_library(cleat_executor SHARED)
add_library(cleat::executor ALIAS cleat_executor)
target_link_libraries(cleat_executor PUBLIC cleat::kernel PRIVATE cleat_objects)
target_include_directories(cleat_executor PUBLIC ${public_headers})
target_link_options(cleat_executor PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(cleat_executor PROPERTIES
    OUTPUT_NAME cleat
    EXPORT_NAME executor
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
