# A consumer cannot link a sanitized library without being built that way itself.
if(NOT CLEAT_INSTALL OR NOT TARGET cleat::translate OR CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    return()
endif()

set(environment CLEAT_BUILD_DIR=${PROJECT_BINARY_DIR} CLEAT_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache)
if(NOT CLEAT_BUILD_TRANSLATOR)
    list(APPEND environment CLEAT_TRANSLATOR=${CLEAT_TRANSLATOR})
endif()
set(command ${CMAKE_COMMAND} -E env --unset=CLEAT_TRANSLATOR ${environment}
    /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/test_consumers.py)

foreach(way Install Flags Debian Docs Algorithms)
    string(TOLOWER ${way} name)
    add_test(NAME consumers.${name} COMMAND ${command} ${way})
    # Each install writes its manifest in the build folder.
    set_tests_properties(consumers.${name} PROPERTIES LABELS consumers RESOURCE_LOCK install)
endforeach()

# This one builds all of cleat again, so it is not among the tests.
add_custom_target(test_fetch_content COMMAND ${command} Fetched USES_TERMINAL)
