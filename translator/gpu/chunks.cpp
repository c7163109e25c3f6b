#include "gpu/chunks.hpp"

#include "gpu/addresses.hpp"
#include "gpu/candidate.hpp"

#include <span>

namespace cleat::gpu {
namespace {

using namespace ir;

/// How many passes fill the widest access of the loop's narrowest walk along a row, or 1.
std::int64_t passes_to_merge(const stmt& loop, const variable& counter, address_reader reader) {
    constexpr std::int64_t most = 4;
    analysis::variable_set changing = analysis::assigned_in(loop);
    changing.erase(counter.get());
    std::int64_t passes = 1;
    for (const stmt& s : loop.blocks[0]) {
        if (can_jump_out(s) && &s != loop.blocks[0].data()) break;
        if (is_load_or_store(s)) {
            const address at = reader.read(s);
            const std::int64_t step = reader.slope(at.start, counter).value_or(0);
            if (at.array && step > 0 && widest_access % step == 0 &&
                !reader.mentions_any(at.start, changing))
                passes = std::max(passes, std::min(widest_access / step, most));
        }
        reader.pass(s);
    }
    return passes;
}

} // namespace

std::optional<analysis::loop_count> as_whole_loop(const stmt& loop) {
    auto counted = analysis::as_counted_loop(loop);
    if (!counted || counted->counter->of->size < 4) return std::nullopt;
    const stmt pass =
        ir::loop(loop.where, loop.label, {loop.blocks[0].begin() + 1, loop.blocks[0].end()});
    if (can_jump_out(pass) || targets_label(pass, action::exit, loop.label)) return std::nullopt;
    return counted;
}

block one_pass(function& code, const stmt& loop, const expr& count) {
    const variable counter = loop.blocks[1][0].target->named;
    block body(loop.blocks[0].begin() + 1, loop.blocks[0].end());
    rewrite_nodes(body, [&](const expr& e) { return e->named == counter ? count : e; });
    if (targets_label(body, action::next, loop.label)) {
        visit_statements(body, [&](stmt& s) {
            if (s.label == loop.label) s.kind = action::exit;
        });
        body = {scope(loop.where, loop.label, std::move(body))};
    }
    renew_labels(body, code);
    return body;
}

block in_chunks(function& code, const stmt& loop, std::int64_t size, const char* pragma,
                const std::function<block(const expr&)>& chunk) {
    const analysis::loop_count counted = *analysis::as_counted_loop(loop);
    const expr counter = place_of(counted.counter);
    const expr start = place_of(new_temporary(counter->of, "start"));
    const expr chunks = place_of(new_variable("chunks", int_type()));
    const expr number = place_of(new_variable("chunk", int_type()));
    const auto after = [&](const expr& count) {
        return binary(op::add, start, convert(start->of, binary(op::multiply, count, size)));
    };
    const expr passes = binary(op::subtract, convert(uint_type(), counted.bound),
                               convert(uint_type(), counted.count));
    block out{
        assign(loop.where, start, counter),
        assign(loop.where, chunks,
               select(binary(op::less, counted.count, counted.bound),
                      convert(int_type(), binary(op::divide, passes, size)), zero(int_type())))};
    append(out, counted_loop(code, loop.where, number->named, chunks, chunk(after(number))));
    out.back().text = pragma;
    out.push_back(assign(loop.where, counter, after(chunks)));
    out.emplace_back(loop).text = "unroll 1";
    return out;
}

bool unroll_walks(candidate& form) {
    constexpr int heaviest = 600;
    const address_reader nothing_known(form.code);
    analysis::definitions known(form.code);
    std::vector<passes::formula> bounds;
    bool found = false;
    expand_statements(form.code.body, [&](stmt& s, block& out) {
        const auto counted = as_whole_loop(s);
        const bool is_light = counted && !contains(s.blocks[0], action::loop) &&
                              weight_of(s.blocks[0]) * form.points() <= 4 * heaviest &&
                              weight_of(s.blocks[0]) <= heaviest;
        const std::int64_t size =
            is_light ? passes_to_merge(s, counted->counter, nothing_known) : 1;
        if (size == 1) return out.push_back(std::move(s));
        found = true;
        if (auto bound = passes::to_formula(known.resolve(counted->bound), form.inputs()))
            bounds.push_back(std::move(*bound));
        append(out, in_chunks(form.code, s, size, "unroll 4", [&](const expr& first) {
                   block passes;
                   for (std::int64_t k = 0; k < size; ++k)
                       append(passes, one_pass(form.code, s, binary(op::add, first, k)));
                   return passes;
               }));
    });
    if (found) tiling::split_variables(form.code);
    // Short loops do better with their bounds compiled in.
    if (!bounds.empty() && !tiling::makes_every_form())
        form.needs.push_back(
            passes::operation(">", {passes::joined("max", bounds), passes::number(short_loop)}));
    return found;
}

} // namespace cleat::gpu
