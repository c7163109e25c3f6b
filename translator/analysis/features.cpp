#include "analysis/features.hpp"

#include "ir/walk.hpp"

namespace cleat::analysis {
namespace {

using namespace ir;

bool holds_floating(type of, std::int64_t size) {
    if (is_array(of) || is_vector(of)) return holds_floating(of->element, size);
    return (is_floating(of) && of->size == size) ||
           std::ranges::any_of(of->fields,
                               [&](const field& part) { return holds_floating(part.of, size); });
}

} // namespace

bool involves_floating(type of, std::int64_t size) {
    return holds_floating(is_pointer(of) ? of->element : of, size);
}

std::vector<metadata::feature> features_of(function& code) {
    std::vector<metadata::feature> features;
    const auto need = [&](const std::string& name, const location& where) {
        if (std::ranges::count(features, name, &metadata::feature::name) == 0)
            features.push_back({name, to_metadata(where)});
    };
    const std::vector<function*> functions = callees_first(code);
    for (const function* each : functions)
        visit_statements(each->body, [&](const stmt& s) {
            if (s.kind != action::declare &&
                any_node(s, [](const expr& e) { return involves_floating(e->of, 8); }))
                need("cl_khr_fp64", s.where);
            if (s.called && !s.called->extension.empty())
                need(std::string(s.called->extension), s.where);
        });
    for (const function* each : functions)
        if (std::ranges::any_of(each->parameters,
                                [](const variable& p) { return involves_floating(p->of, 8); }))
            need("cl_khr_fp64", each->where);
    return features;
}

} // namespace cleat::analysis
