add_library(cleat_kernel INTERFACE)
add_library(cleat::kernel ALIAS cleat_kernel)
set_target_properties(cleat_kernel PROPERTIES EXPORT_NAME kernel)
target_compile_features(cleat_kernel INTERFACE cxx_std_20)
target_include_directories(cleat_kernel INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
