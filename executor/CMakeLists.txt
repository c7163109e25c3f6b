add_subdirectory(metadata)
add_subdirectory(cli)
