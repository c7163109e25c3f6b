// Devices, and the modules that are loaded on them.
#include "api/control.hpp"
#include "module/cache.hpp"
#include "os/files.hpp"
#include "python/bindings.hpp"

#include <nanobind/stl/filesystem.h>

namespace cleat::python {
namespace {

namespace fs = std::filesystem;
using detail::module_files;

/// Translations are cached by path, so a text gets a lasting file that is named by its digest.
module_files translate_text(const std::string& text, const std::vector<std::string>& flags) {
    fs::path file = detail::entry_path("sources", detail::cache_key({text})) += ".cpp";
    const bool may_keep = detail::cache_limit() != 0 && !detail::cache_directory().empty();
    bool is_kept = may_keep && os::is_own_file(file) && os::try_read_file(file) == text;
    if (may_keep && !is_kept) try {
            os::create_private_directories(file.parent_path());
            os::write_file_atomically(file, text, 0600);
            is_kept = true;
        } catch (const error&) {
            is_kept = false;
        }
    if (is_kept) return detail::translate(file, {flags});
    const os::temporary_directory folder;
    file = folder.path() / "source.cpp";
    os::write_file_atomically(file, text);
    return detail::translate(file, {.flags = flags, .use_cache = false});
}

loaded_program place(device* owner, const module_files& files, const load_options& options) {
    return {owner, detail::load(owner->runner, files, options), files.json, files.source,
            files.warnings};
}

void bind_devices(nb::module_& core) {
    nb::class_<device_info>(core, "DeviceInfo")
        .def_ro("index", &device_info::index)
        .def_ro("name", &device_info::name)
        .def_ro("vendor", &device_info::vendor)
        .def_ro("platform", &device_info::platform)
        .def_ro("version", &device_info::version)
        .def_ro("driver_version", &device_info::driver_version)
        .def_prop_ro("type",
                     [](const device_info& self) {
                         return std::array{"cpu", "gpu", "accelerator"}.at(std::size_t(self.type));
                     })
        .def_ro("compute_units", &device_info::compute_units)
        .def_ro("global_memory", &device_info::global_memory)
        .def_ro("max_allocation", &device_info::max_allocation)
        .def_ro("local_memory", &device_info::local_memory)
        .def_ro("max_group_size", &device_info::max_group_size)
        .def_ro("shares_host_memory", &device_info::shares_host_memory)
        .def_ro("extensions", &device_info::extensions);
    core.def("devices", [] { return result_aside(devices); });
    core.def("select_devices", [](const std::string& spec) {
        return result_aside([spec] { return detail::select_devices(spec); });
    });

    nb::class_<device>(core, "Queue")
        .def_prop_ro("info", [](const device& self) { return self.runner.device(); })
        .def("settle", &device::settle)
        .def("finish", [](device& self) {
            self.is_busy = true;
            self.settle();
            run_unlocked([&] { self.runner.finish(); });
        });
    // Made on the main thread, an executor would wait at exit before skip_exit_handlers() can act.
    core.def(
        "open_queue",
        [](const std::string& spec) {
            const executor runner = result_aside([spec] { return executor(spec); });
            return new device{runner, detail::members_of(runner).size() > 1};
        },
        nb::rv_policy::reference);
}

} // namespace

void bind_programs(nb::module_& core) {
    bind_devices(core);
    nb::class_<load_options>(core, "Options")
        .def(nb::init<std::vector<std::string>, bool, bool, std::string, bool>());
    nb::class_<loaded_program>(core, "Program")
        .def_ro("json", &loaded_program::json)
        .def_prop_ro("source",
                     [](const loaded_program& self) {
                         return nb::bytes(self.source.data(), self.source.size());
                     })
        .def_prop_ro("warnings", [](const loaded_program& self) { return to_text(self.warnings); })
        .def("describe",
             [](const loaded_program& self) { return to_json(detail::description(self.kernels)); });

    core.def("load_file", [](device* owner, const fs::path& file, const load_options& options) {
        return result_aside([=] {
            const std::optional<module_files> files = detail::read_module(file, {options.flags});
            return files ? place(owner, *files, options)
                         : loaded_program{owner, owner->runner.load(file, options)};
        });
    });
    core.def("load_text", [](device* owner, const std::string& text, const load_options& options) {
        return result_aside(
            [=] { return place(owner, translate_text(text, options.flags), options); });
    });
    core.def("load_translated", [](device* owner, const std::string& json, const nb::bytes& source,
                                   const load_options& options) {
        const std::string code(source.c_str(), source.size());
        return place(owner, detail::parse_module(json, code, "a pickled module"), options);
    });
}

} // namespace cleat::python
