# Stands in for the project when the test makes a wheel. It runs the package's install rules from a
# finished build, so that nothing is compiled a second time.
cmake_minimum_required(VERSION 3.25)
project(cleat_prebuilt NONE)
add_custom_target(cleat_python)
add_custom_target(cleat_python_kernels)
install(SCRIPT ${FINISHED_BUILD}/executor/python/cmake_install.cmake COMPONENT python)
