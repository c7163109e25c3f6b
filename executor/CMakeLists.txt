add_subdirectory(metadata)
add_subdirectory(runtime)
add_subdirectory(cli)
