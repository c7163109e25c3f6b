add_library(bench_python_calls MODULE calls.cpp)
target_link_libraries(bench_python_calls PRIVATE cleat::executor)

# Lays the package out in the build folder, and runs bench.py in the Python that ./dev bench gives Numba.
set(package ${CMAKE_CURRENT_BINARY_DIR}/package)
file(GENERATE OUTPUT ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/bench_python CONTENT "#!/bin/sh
set -e
'${CMAKE_COMMAND}' --install '${PROJECT_BINARY_DIR}' --component python --prefix '${package}' >/dev/null
cp -R '${PROJECT_SOURCE_DIR}/executor/python/cleat' '${package}'
PYTHONPATH='${package}' exec '${PROJECT_BINARY_DIR}/python-peers/bin/python' -B \\
    '${CMAKE_CURRENT_SOURCE_DIR}/bench.py' '$<TARGET_FILE:bench_python_calls>' \"$@\"
" FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
add_dependencies(bench_python_calls cleat_python cleat_python_kernels)
