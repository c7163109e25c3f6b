add_executable(bench_gpu calls.cpp kernels.cpp main.cpp session.cpp)
target_link_libraries(bench_gpu PRIVATE cleat::runtime cleat_algorithms ZLIB::ZLIB)
add_dependencies(bench_gpu bench_kernels_modules)

# These are compiled where they run, so this build needs no CUDA.
foreach(name peers.cu peers.h run twins.cuh)
    configure_file(peers/${name} peers/${name} COPYONLY)
endforeach()
