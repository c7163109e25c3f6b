#include "gpu/gpu_entries.hpp"

#include "analysis/integers/definitions.hpp"
#include "analysis/loops.hpp"
#include "gpu/entry_writer.hpp"
#include "gpu/shapes.hpp"
#include "metadata/types.hpp"

namespace cleat::gpu {
namespace {

using namespace ir;
using role = launch_input::role;
using group_list = std::vector<std::vector<std::int64_t>>;

/// Loops' bounds, and the lengths of rows that loops or single points may walk.
std::set<std::size_t> small_inputs_of(const candidate& point) {
    analysis::definitions known(point.code);
    analysis::variable_set bounds;
    visit_statements(point.code.body, [&](const stmt& s) {
        const auto counted = analysis::as_counted_loop(s);
        if (const expr bound = counted ? known.resolve(counted->bound) : nullptr)
            visit_nodes(bound, [&](const expr& e) { bounds.insert(e->named.get()); });
    });
    analysis::usage uses(point.code);
    std::set<std::size_t> found;
    for (std::size_t k = 0; k < point.kernel->inputs.size(); ++k) {
        const launch_input& input = point.kernel->inputs[k];
        const variable_node* named = point.code.parameters[k].get();
        const bool is_row = input.what == role::extent && input.axis > 0 && uses[named].reads > 0 &&
                            (input.axis >= std::ssize(point.sizes) || !bounds.empty());
        if (is_row ||
            (bounds.contains(named) && input.what <= role::extent && is_integer(named->of)))
            found.insert(k);
    }
    return found;
}

/// Images mostly have three or four channels, and knowing that lets their bytes move as words.
std::vector<tiling::tile_shape> channel_shapes(const candidate& point) {
    const kernel& kernel = *point.kernel;
    const bool indexes_channels = point.sizes.size() == 3;
    analysis::usage uses(point.code);
    std::vector<std::size_t> counts;
    for (std::size_t k = 0; k < kernel.inputs.size(); ++k) {
        const launch_input& input = kernel.inputs[k];
        if (input.what != role::extent || input.axis != 2) continue;
        const metadata::parameter& array = kernel.description.parameters[input.parameter];
        if (array.rank == 3 && !array.strided && uses[point.code.parameters[k].get()].reads > 0 &&
            kernel.sources[input.parameter].of->size <= (indexes_channels ? 1 : 4))
            counts.push_back(k);
    }
    if (counts.empty() || point.sizes.size() == 1) return {};
    return {{1, counts, 3, indexes_channels}, {1, counts, 4, indexes_channels}};
}

group_list groups_for(const candidate& form) {
    group_list groups{{256}, {128}, {64}};
    if (form.row_axis > 0) groups = {{32, 8}, {16, 16}, {64, 4}, {128, 1}};
    if (form.turns) std::swap(groups[0], groups[1]);
    for (std::vector<std::int64_t>& group : groups) group.resize(form.sizes.size(), 1);
    return groups;
}

class entry_list {
public:
    entry_list(program& program, std::size_t number, const function& flat, const pass_runner& run)
        : program_(program), number_(number), run_(run), tiled_(program, number, flat, run) {}

    std::vector<entry> make() {
        constexpr int heaviest = 4000;
        if (weight_of(tiled_.item.body) > heaviest)
            throw tiling::obstacle{tiled_.kernel.where, "it is too large"};
        const candidate point = one_point(tiled_, {1});
        small_inputs_ = small_inputs_of(point);

        for (const tiling::tile_shape& shape : channel_shapes(point)) {
            const candidate pixel = one_point(tiled_, shape);
            std::vector<candidate> tiles = register_tiles(pixel);
            // Otherwise the driver does as well, with the count compiled in.
            if (!tiles.empty() && (shape.takes_channels || has_wide_accesses(tiles[0])))
                add(std::move(tiles[0]), pixel);
            if (shape.takes_channels) add(pixel.copy(), pixel);
        }
        std::vector<candidate> staged;
        if (contains(point.code.body, action::loop))
            staged = staged_tiles(one_point(tiled_, {1}, true));
        const bool has_blocks = !staged.empty() && point.row_axis > 0;
        add_all(std::move(staged), point);
        if (!has_blocks || tiling::makes_every_form()) {
            add_all(register_tiles(point), point);
            add_all(wide_points(point), point);
        }
        add(point.copy(), point);
        if (point.row_axis > 0) write(point.copy(), point, {});
        return std::move(entries_);
    }

private:
    void add_all(std::vector<candidate> forms, const candidate& point) {
        for (candidate& form : forms) add(std::move(form), point);
    }

    void add(candidate form, const candidate& point) {
        if (const int axis = form.row_axis; axis > 0 && form.group.empty()) {
            // A narrower range would leave most of each group idle.
            form.want_points(axis, std::int64_t{16} * form.sizes[axis]);
            form.want_points(axis - 1, std::int64_t{4} * form.sizes[axis - 1]);
        }
        group_list groups = groups_for(form);
        write(std::move(form), point, std::move(groups));
    }

    void write(candidate form, const candidate& point, group_list groups) {
        candidate for_edges = point.copy();
        const std::string name =
            tiled_.kernel.description.entry + "_gpu" + std::to_string(entries_.size());
        if (form.code.name != point.code.name) form.code.name = name + "_tile";
        for (candidate* each : {&form, &for_edges})
            run_(write_pointers_contract, each->code, [&] { write_pointers(*each); });
        entries_.push_back(
            write_entry(program_, number_, gpu_variant(tiled_.kernel),
                        {form, for_edges, std::move(groups),
                         form.group.empty() ? small_inputs_ : std::set<std::size_t>()}));
        entries_.back().code->name = name;
    }

    program& program_;
    std::size_t number_;
    const pass_runner& run_;
    tiling::tiled_item tiled_;
    std::set<std::size_t> small_inputs_;
    std::vector<entry> entries_;
};

} // namespace

// `restrict` would let a driver move accesses across a fence.
bool can_have_entries(const kernel& kernel, function& flat) {
    return kernel.description.style == metadata::kernel_style::indexed &&
           std::ranges::none_of(callees_first(flat), [](const function* code) {
               return any_statement(code->body, [](const stmt& s) {
                   return s.kind == action::print ||
                          (s.called && s.called->kind >= builtin_kind::fence);
               });
           });
}

metadata::variant gpu_variant(const kernel& kernel) {
    metadata::variant variant = metadata::standard_variant("gpu");
    variant.guard = passes::formula{.op = "separate"};
    variant.uses_constant_memory =
        std::ranges::any_of(kernel.sources, &parameter_source::wants_constant_memory);
    return variant;
}

std::vector<entry> gpu_entries(program& program, std::size_t number, const function& flat,
                               const pass_runner& run) {
    return entry_list(program, number, flat, run).make();
}

} // namespace cleat::gpu
