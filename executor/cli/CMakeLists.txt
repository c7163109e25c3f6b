add_subdirectory(formats)
add_subdirectory(host)

add_executable(cleat_cli
    arguments.cpp bench.cpp check.cpp console.cpp crashes.cpp execute.cpp files.cpp inspect.cpp job.cpp
    machine.cpp main.cpp options.cpp replacing.cpp results.cpp run.cpp
    session.cpp signals.cpp sizing.cpp)
set_target_properties(cleat_cli PROPERTIES OUTPUT_NAME cleat)
target_link_libraries(cleat_cli PRIVATE cleat_formats cleat_cli_host cleat::runtime CLI11::CLI11)
# CLI11 is slow to optimise, and runs once.
set_source_files_properties(options.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)

install(TARGETS cleat_cli)
install(FILES cleat.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES cleat.bash RENAME cleat
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
