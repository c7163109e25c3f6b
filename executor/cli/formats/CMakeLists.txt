find_package(Threads REQUIRED)
add_library(cleat_formats STATIC
    array.cpp convert.cpp element_type.cpp format.cpp generate.cpp image.cpp jpeg.cpp json.cpp
    json_tokens.cpp memory.cpp npy.cpp npy_header.cpp number.cpp png.cpp print.cpp table.cpp
    table_layout.cpp table_numbers.cpp table_plain.cpp table_rows.cpp table_top.cpp table_write.cpp
    text.cpp)
target_include_directories(cleat_formats PUBLIC ..)
target_link_libraries(cleat_formats PUBLIC cleat_metadata)
target_link_libraries(cleat_formats PRIVATE nlohmann_json::nlohmann_json PNG::PNG JPEG::JPEG
                      ${CLEAT_EXIF_LIBRARY} Threads::Threads)
target_include_directories(cleat_formats SYSTEM PRIVATE ${CLEAT_EXIF_INCLUDE_DIR})
