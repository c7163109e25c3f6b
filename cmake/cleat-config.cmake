include("${CMAKE_CURRENT_LIST_DIR}/cleat-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/cleat_add_kernels.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/cleat_offload.cmake")
