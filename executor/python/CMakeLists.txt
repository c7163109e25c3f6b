# The native parts of the Python package. They are the component `python`, which pyproject.toml installs.
cleat_require_package(Python python3-dev 3.10 COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
                OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
find_package(nanobind CONFIG QUIET)
if(NOT nanobind_FOUND)
    message(FATAL_ERROR "cleat's Python package needs nanobind: ${Python_EXECUTABLE} -m pip install nanobind")
endif()

# nanobind's own sources are not held to cleat's warnings.
get_directory_property(warnings COMPILE_OPTIONS)
set_directory_properties(PROPERTIES COMPILE_OPTIONS "")
nanobind_add_module(cleat_python NB_SUPPRESS_WARNINGS
    algorithms.cpp arguments.cpp arrays.cpp core.cpp kernels.cpp programs.cpp waiting.cpp)
target_compile_options(cleat_python PRIVATE ${warnings})
target_compile_definitions(cleat_python PRIVATE CLEAT_CLANG_VERSION="${CLEAT_CLANG_VERSION}")
target_link_libraries(cleat_python PRIVATE cleat::runtime cleat_algorithms ZLIB::ZLIB)
target_include_directories(cleat_python SYSTEM PRIVATE ${CLEAT_OPENCL_HPP_INCLUDE_DIR})
# A process may load libcleat too, and the two must not share symbols.
target_link_options(cleat_python PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(cleat_python PROPERTIES OUTPUT_NAME core)

set(module_files "")
if(TARGET cleat::translate)
    _cleat_translate(${CMAKE_CURRENT_SOURCE_DIR}/strided_copy.cpp ${CMAKE_CURRENT_BINARY_DIR} "")
    set(module_files ${CMAKE_CURRENT_BINARY_DIR}/strided_copy.json ${CMAKE_CURRENT_BINARY_DIR}/strided_copy.cl)
endif()
add_custom_target(cleat_python_kernels ALL DEPENDS ${module_files})

# The executor finds the translator at ../bin, which finds the headers at ../include.
set(component COMPONENT python EXCLUDE_FROM_ALL)
install(TARGETS cleat_python LIBRARY DESTINATION cleat/_native ${component})
install(FILES ${module_files} DESTINATION cleat/_native ${component})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/kernels/include/ ${PROJECT_SOURCE_DIR}/executor/include/
        DESTINATION cleat/include ${component})
if(TARGET cleat-translate)
    set_target_properties(cleat-translate PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS cleat-translate RUNTIME DESTINATION cleat/bin ${component})
endif()
