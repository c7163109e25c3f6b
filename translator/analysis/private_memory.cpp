#include "analysis/private_memory.hpp"

#include "analysis/scopes.hpp"

#include <unordered_map>

namespace cleat::analysis {
namespace {

using namespace ir;

/// Drivers keep smaller ones in registers.
std::int64_t size_if_large(type of) { return is_aggregate(of) && of->size > 64 ? of->size : 0; }

std::int64_t copied_by_call(const function& callee) {
    std::int64_t bytes = size_if_large(callee.result);
    for (const variable& parameter : callee.parameters) bytes += size_if_large(parameter->of);
    return bytes;
}

} // namespace

std::int64_t private_bytes_in_use(function& item) {
    std::unordered_map<const function*, std::int64_t> needed;
    for (const function* code : callees_first(item)) {
        std::int64_t bytes = 0;
        visit_statements(code->body,
                         [&](const stmt& s) { bytes = std::max(bytes, needed[s.callee]); });
        for (const home& each : find_homes(*code))
            if (is_aggregate(each.named->of)) bytes += each.named->of->size;
        needed[code] = bytes;
    }
    return needed[&item];
}

std::int64_t private_bytes_reserved(function& item) {
    // The sum can double with each level of calls.
    constexpr std::int64_t most = 1 << 30;
    std::unordered_map<const function*, std::int64_t> needed;
    for (const function* code : callees_first(item)) {
        std::int64_t bytes = 0;
        const auto count_call = [&](const function* callee) {
            if (callee) bytes += needed[callee] + copied_by_call(*callee);
        };
        visit_statements(code->body, [&](const stmt& s) { count_call(s.callee); });
        visit_nodes(code->body, [&](const expr& e) {
            if (e->kind == op::call) count_call(e->callee);
        });
        for (const home& each : find_homes(*code)) bytes += size_if_large(each.named->of);
        needed[code] = std::min(bytes, most);
    }
    return std::max(needed[&item], private_bytes_in_use(item));
}

} // namespace cleat::analysis
