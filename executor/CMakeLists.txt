add_subdirectory(metadata)

find_package(Threads REQUIRED)
if(WIN32)
    file(GLOB os_sources CONFIGURE_DEPENDS os/*.cpp os/windows/*.cpp)
else()
    file(GLOB os_sources CONFIGURE_DEPENDS os/*.cpp os/posix/*.cpp)
    if(LINUX)
        list(FILTER os_sources EXCLUDE REGEX "/plain.cpp$")
    else()
        list(FILTER os_sources EXCLUDE REGEX "/linux.cpp$")
    endif()
endif()
add_library(cleat_os STATIC ${os_sources})
target_include_directories(cleat_os PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(cleat_os PUBLIC cleat::kernel Threads::Threads ${CMAKE_DL_LIBS}
                      $<$<PLATFORM_ID:Darwin>:iconv>)
if(MINGW AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12.3)
    # See os/windows/narrow_paths.cpp.
    target_link_options(cleat_os INTERFACE LINKER:--wrap=_ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
endif()

# The executor is compiled once, and linked as libcleat, which exports only the public interface,
# and as a static library for cleat's own tools and tests, which use more of it.
file(GLOB sources CONFIGURE_DEPENDS profile/*.cpp module/*.cpp plan/*.cpp math/*.cpp
     drivers/*.cpp device/*.cpp launch/*.cpp split/*.cpp api/*.cpp)
set(public_headers $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
add_library(cleat_objects OBJECT ${sources})
target_link_libraries(cleat_objects PUBLIC cleat_os cleat_metadata OpenCL::OpenCL
                      PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(cleat_objects PRIVATE $<$<BOOL:${WIN32}>:CLEAT_BUILDING_LIBRARY>)
target_include_directories(cleat_objects PUBLIC ${public_headers})
target_include_directories(cleat_objects SYSTEM PRIVATE ${CLEAT_OPENCL_HPP_INCLUDE_DIR})

foreach(name functions overloads repairs)
    file(READ math/${name}.cl text)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS math/${name}.cl)
    file(CONFIGURE OUTPUT ${name}.inc CONTENT "R\"cleat(@text@)cleat\"\n" @ONLY)
endforeach()
set_property(SOURCE math/own_math.cpp math/repairs.cpp
             PROPERTY INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})

file(RELATIVE_PATH libdir_to_bindir ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_BINDIR})
set_property(SOURCE module/translate.cpp PROPERTY COMPILE_DEFINITIONS
             CLEAT_LIBDIR_TO_BINDIR="${libdir_to_bindir}")
set_property(SOURCE module/cache.cpp PROPERTY COMPILE_DEFINITIONS CLEAT_VERSION="${PROJECT_VERSION}")

add_library(cleat_runtime STATIC)
add_library(cleat::runtime ALIAS cleat_runtime)
target_link_libraries(cleat_runtime PUBLIC cleat_objects)

add_library(cleat_executor SHARED)
add_library(cleat::executor ALIAS cleat_executor)
target_link_libraries(cleat_executor PUBLIC cleat::kernel PRIVATE cleat_objects)
target_include_directories(cleat_executor PUBLIC ${public_headers})
target_link_options(cleat_executor PRIVATE
    $<$<PLATFORM_ID:Linux>:LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/api/exports.map>)
set_target_properties(cleat_executor PROPERTIES
    OUTPUT_NAME cleat
    EXPORT_NAME executor
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/api/exports.map)

add_subdirectory(embed)
if(CLEAT_BUILD_CLI)
    add_subdirectory(cli)
endif()
