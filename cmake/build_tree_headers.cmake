# The translator and host mode find cleat's headers at ../include from their executable, built or
# installed. The executor's are among them, since host code may share a file with kernels.
set(linked ${PROJECT_BINARY_DIR}/include)
if(IS_SYMLINK ${linked})
    file(REMOVE ${linked})
endif()
foreach(root ${PROJECT_SOURCE_DIR}/kernels/include ${PROJECT_SOURCE_DIR}/executor/include)
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${root} ${root}/*.hpp)
    foreach(header IN LISTS headers)
        cmake_path(GET header PARENT_PATH folder)
        file(MAKE_DIRECTORY ${linked}/${folder})
        file(CREATE_LINK ${root}/${header} ${linked}/${header} SYMBOLIC)
    endforeach()
endforeach()
