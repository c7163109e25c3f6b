// The scalar code that every candidate starts from.
#include "gpu/addresses.hpp"
#include "gpu/candidate.hpp"
#include "gpu/chunks.hpp"
#include "simplify/simplify.hpp"

namespace cleat::gpu {
namespace {

using namespace ir;

bool has_packed_layout(type of) {
    if (is_array(of)) return has_packed_layout(of->element);
    return std::ranges::any_of(of->fields, [&](const field& part) {
        return part.offset % part.of->alignment != 0 || part.of->alignment > of->alignment ||
               has_packed_layout(part.of);
    });
}

bool is_packed(type of) { return of->element ? is_packed(of->element) : has_packed_layout(of); }

bool has_packed_type(const expr& e) { return is_packed(e->of); }
bool reaches_anywhere(const stmt& s) { return has_effects(s) && is_literal(s.operands[0]); }

void use_int_inputs(function& code, const kernel& kernel) {
    std::unordered_map<const variable_node*, expr> widened;
    for (std::size_t k = 0; k < kernel.inputs.size(); ++k) {
        variable& parameter = code.parameters[k];
        if (kernel.inputs[k].what < launch_input::role::extent || parameter->of == int_type())
            continue;
        const variable wide = std::exchange(parameter, new_variable(parameter->name, int_type()));
        widened[wide.get()] = convert(wide->of, place_of(parameter));
    }
    rewrite_nodes(code.body, [&](const expr& e) {
        const auto found = widened.find(e->named.get());
        return found == widened.end() ? e : found->second;
    });
}

/// Stores again, before a loop, each element that all its passes update. The store is then certain,
/// which lets the element stay in a register.
void store_before_loops(function& code, const analysis::kernel_inputs& inputs,
                        std::vector<passes::formula>& needs) {
    address_reader reader(code);
    block out;
    for (const stmt& s : code.body) {
        const auto counted = as_whole_loop(s);
        const auto has_passes = passes::to_formula(
            counted ? reader.resolve(binary(op::less, counted->count, counted->bound)) : nullptr,
            inputs);
        reader.enter(s);
        for (std::size_t k = 1;
             has_passes && k < s.blocks[0].size() && !can_jump_out(s.blocks[0][k]); ++k) {
            stmt store = s.blocks[0][k];
            reader.pass(store);
            if (store.kind != action::store) continue;
            store.operands[1] = reader.resolve(store.operands[1]);
            if (analysis::mentions_any(store.operands[1], analysis::assigned_in(s))) continue;
            store.operands[2] = place_of(new_temporary(store.operands[2]->of));
            out.push_back({.kind = action::load,
                           .where = store.where,
                           .target = store.operands[2],
                           .operands = {store.operands[0], store.operands[1]}});
            out.push_back(std::move(store));
            needs.push_back(*has_passes);
        }
        reader.pass(s);
        out.push_back(s);
    }
    code.body = std::move(out);
}

} // namespace

candidate one_point(const tiling::tiled_item& tiled, const tiling::tile_shape& shape,
                    bool loops_run) {
    const kernel& kernel = tiled.kernel;
    if (any_node(tiled.item.body, has_packed_type))
        throw tiling::obstacle{kernel.where, "a GPU must be told of a field that is not aligned"};
    auto [work, axis, is_interior, needs] = tiled.start(shape);
    function& code = work.code;
    use_int_inputs(code, kernel);
    tiled.separate_accesses(work);
    if (any_statement(code.body, reaches_anywhere))
        throw tiling::obstacle{kernel.where, "a pointer can reach several arrays"};
    if (loops_run) store_before_loops(code, tiled.inputs(code), needs);
    std::ranges::move(promote_records(work, tiled.inputs(code), axis), std::back_inserter(needs));
    const variable_node* lane = work.lane.get();
    rewrite_nodes(code.body,
                  [&](const expr& e) { return e->named.get() == lane ? zero(e->of) : e; });
    passes::simplify(code, passes::effort::flatten);

    code.name = kernel.description.entry + "_point";
    std::vector sizes(kernel.description.range_rank, 1);
    if (shape.takes_channels) sizes.back() = shape.value;
    return {&kernel, std::move(code), std::move(needs), std::move(sizes), axis};
}

} // namespace cleat::gpu
