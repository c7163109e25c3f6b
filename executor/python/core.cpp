// The extension module, and how the executor's failures become Python's.
#include "module/cache.hpp"
#include "os/console.hpp"
#include "python/bindings.hpp"

namespace cleat::python {
namespace {

void raise(const char* kind, const error& failure, const auto&... details) {
    const nb::object made =
        nb::module_::import_("cleat._errors").attr(kind)(to_text(failure.what()), details...);
    PyErr_SetObject(made.type().ptr(), made.ptr());
}

void translate_failure(const std::exception_ptr& thrown, void* /*data*/) try {
    try {
        std::rethrow_exception(thrown);
    } catch (const kernel_error& failure) {
        raise("KernelError", failure, to_text(failure.file()), failure.line(),
              to_text(failure.message()), to_text(failure.kernel()), to_text(failure.function()),
              to_tuple(failure.work_item()));
    } catch (const translation_error& failure) {
        raise("translation_error", failure, CLEAT_CLANG_VERSION);
    } catch (const build_error& failure) {
        raise("BuildError", failure);
    } catch (const argument_error& failure) {
        raise("ArgumentError", failure);
    } catch (const device_error& failure) {
        raise("device_error", failure);
    } catch (const error& failure) {
        raise("Error", failure);
    }
} catch (nb::python_error& meanwhile) {
    meanwhile.restore();
}

} // namespace

nb::str to_text(std::string_view bytes) {
    PyObject* text =
        PyUnicode_DecodeUTF8(bytes.data(), static_cast<Py_ssize_t>(bytes.size()), "replace");
    if (!text) throw nb::python_error();
    return nb::steal<nb::str>(text);
}

} // namespace cleat::python

NB_MODULE(core, core) {
    using namespace cleat::python;
    // Queues last as long as the process.
    nb::set_leak_warnings(false);
    nb::register_exception_translator(translate_failure);
    core.attr("version") = to_text(cleat::detail::version());
    core.def("has_abandoned_work", has_abandoned_work);
    core.def("skip_exit_handlers", cleat::os::skip_exit_handlers);
    bind_programs(core);
    bind_arrays(core);
    bind_kernels(core);
    bind_algorithms(core);
}
