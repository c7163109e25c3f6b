# The algorithms are part of libcleat, with their kernels translated now and stored compressed.
# Without a translator, CLEAT_ALGORITHM_MODULES may hold the modules; else there are none.
set(CLEAT_ALGORITHM_MODULES "" CACHE PATH
    "The executor/algorithms/modules folder of a build that had a translator")
file(GLOB kernel_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/kernels/library/*.cpp)

add_library(cleat_algorithms OBJECT elementwise.cpp library.cpp lookup.cpp matmul.cpp reduce.cpp
            select.cpp session.cpp sort.cpp)
target_link_libraries(cleat_algorithms PRIVATE cleat_objects ZLIB::ZLIB)
target_include_directories(cleat_algorithms SYSTEM PRIVATE ${CLEAT_OPENCL_HPP_INCLUDE_DIR})
target_link_libraries(cleat_executor PRIVATE cleat_algorithms ZLIB::ZLIB)

set(folder ${CLEAT_ALGORITHM_MODULES})
if(TARGET cleat::translate)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/modules)
    file(MAKE_DIRECTORY ${folder})
endif()
set(module_files "")
foreach(file IN LISTS kernel_files)
    cmake_path(GET file STEM stem)
    if(TARGET cleat::translate)
        _cleat_translate(${file} ${folder} "" -I ${PROJECT_SOURCE_DIR}/kernels/include)
    endif()
    if(folder)
        list(APPEND module_files ${folder}/${stem}.json ${folder}/${stem}.cl)
    endif()
endforeach()

add_executable(cleat_pack pack.cpp)
target_link_libraries(cleat_pack PRIVATE cleat_os ZLIB::ZLIB)
set_target_properties(cleat_pack PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(OUTPUT packed_files.cpp
    COMMAND cleat_pack packed_files.cpp ${module_files}
    DEPENDS cleat_pack ${module_files}
    COMMENT "Packing the algorithms' kernels"
    VERBATIM)
target_sources(cleat_algorithms PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/packed_files.cpp)
