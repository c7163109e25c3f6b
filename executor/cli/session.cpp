#include "session.hpp"

#include "console.hpp"
#include "formats/text.hpp"
#include "os/process.hpp"

namespace cleat::cli {
namespace {

std::string device_spec(const options& given) {
    return given.device.empty() ? os::environment("CLEAT_DEVICE") : given.device;
}

} // namespace

detail::translate_options translator_options(const options& given) {
    std::vector<std::string> flags = given.compiler_flags;
    if (!given.build_directory.empty()) flags.insert(flags.end(), {"-p", given.build_directory});
    if (!given.clang_arguments.empty()) flags.emplace_back("--");
    flags.insert(flags.end(), given.clang_arguments.begin(), given.clang_arguments.end());
    return {.flags = std::move(flags), .color = messages_have_colour()};
}

session::session(const options& given)
    : given_(given), files_(detail::read_module(given.file, translator_options(given))) {
    if (files_) print_message(files_->warnings);
    description_ = files_ ? files_->description.get() : &detail::description(loaded());
}

bool session::wants_host() const {
    return lowercase(device_spec(given_)) == "host" ||
           (given_.device.empty() && (given_.debug || given_.sanitize));
}

const executor& session::device() {
    if (device_) return *device_;
    const std::string spec = device_spec(given_);
    if (lowercase(spec) == "host")
        throw usage_error("this needs an OpenCL device: the host runs only `cleat run FILE.cpp`");
    return device_.emplace(spec);
}

std::string session::device_names() {
    std::vector<std::string> names;
    for (const executor& member : detail::members_of(device()))
        names.push_back(member.device().name);
    return joined(names, " + ");
}

const program& session::loaded() {
    if (program_) return *program_;
    const load_options settings{.flags = translator_options(given_).flags,
                                .checked = given_.checked,
                                .fast_math = given_.fast_math,
                                .variant = given_.variant};
    return program_.emplace(files_ ? detail::load(device(), *files_, settings)
                                   : device().load(given_.file, settings));
}

} // namespace cleat::cli
