# cleat_add_kernels(TARGET FILE... [OPTIONS translator-arguments...])
#
# Translates each FILE at build time, with TARGET's include paths and definitions, and lets TARGET
# include STEM.cleat.hpp, which holds the module and its typed launchers. A FILE that ends in .json
# has been translated already.

cmake_policy(PUSH)
cmake_policy(VERSION 3.20...3.25)

function(_cleat_translate target source folder)
    if(TARGET cleat::translate)
        set(translator cleat::translate)
    else()
        find_program(CLEAT_TRANSLATOR_PROGRAM NAMES ${CLEAT_TRANSLATOR} $ENV{CLEAT_TRANSLATOR}
                     cleat-translate)
        if(NOT CLEAT_TRANSLATOR_PROGRAM)
            message(FATAL_ERROR "cleat_add_kernels: this cleat was built without its translator. "
                                "Set CLEAT_TRANSLATOR, or pass a translated .json for ${source}")
        endif()
        set(translator "${CLEAT_TRANSLATOR_PROGRAM}")
    endif()

    cmake_path(GET source STEM LAST_ONLY stem)
    set(includes "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
    set(definitions "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")
    add_custom_command(
        OUTPUT "${folder}/${stem}.json" "${folder}/${stem}.cl"
        COMMAND "${translator}" "${source}" -o "${folder}" --depfile "${folder}/${stem}.d"
                "$<$<NOT:$<STREQUAL:${includes},>>:-I$<JOIN:${includes},;-I>>"
                "$<$<NOT:$<STREQUAL:${definitions},>>:-D$<JOIN:${definitions},;-D>>"
                "$<$<STREQUAL:$<TARGET_PROPERTY:${target},CXX_STANDARD>,23>:--std=c++23>"
                ${ARGN}
        DEPENDS "${source}" "${translator}"
        DEPFILE "${folder}/${stem}.d"
        COMMENT "Translating kernels in ${stem}"
        COMMAND_EXPAND_LISTS VERBATIM)
endfunction()

function(cleat_add_kernels target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" OPTIONS)
    if(NOT TARGET ${target} OR NOT arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "usage: cleat_add_kernels(TARGET FILE... [OPTIONS ARGUMENT...])")
    endif()
    set(headers "")
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}.cleat")
    file(MAKE_DIRECTORY "${folder}")
    get_property(stems TARGET ${target} PROPERTY CLEAT_KERNEL_STEMS)

    foreach(source IN LISTS arg_UNPARSED_ARGUMENTS)
        cmake_path(ABSOLUTE_PATH source NORMALIZE)
        cmake_path(GET source STEM LAST_ONLY stem)
        if(stem IN_LIST stems)
            message(FATAL_ERROR "cleat_add_kernels: two files of ${target} would both write "
                                "${stem}.cleat.hpp; rename ${source}")
        endif()
        list(APPEND stems "${stem}")

        set(module "${source}")
        if(NOT source MATCHES "\\.json$")
            _cleat_translate(${target} "${source}" "${folder}" ${arg_OPTIONS})
            set(module "${folder}/${stem}.json")
        endif()
        # The .json holds a digest of the .cl, so it changes whenever that does.
        set(header "${folder}/${stem}.cleat.hpp")
        add_custom_command(OUTPUT "${header}"
            COMMAND cleat::embed "${module}" "${header}"
            DEPENDS "${module}" cleat::embed
            COMMENT "Embedding kernels in ${stem}.cleat.hpp"
            VERBATIM)
        list(APPEND headers "${header}")
    endforeach()

    # A target of its own, so that TARGET may have been made in another folder.
    list(LENGTH stems serial)
    add_custom_target(${target}_cleat_kernels_${serial} DEPENDS ${headers})
    add_dependencies(${target} ${target}_cleat_kernels_${serial})
    set_property(TARGET ${target} PROPERTY CLEAT_KERNEL_STEMS ${stems})
    target_include_directories(${target} PRIVATE "${folder}")
endfunction()

cmake_policy(POP)
