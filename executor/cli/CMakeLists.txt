add_subdirectory(host)
add_subdirectory(formats)
