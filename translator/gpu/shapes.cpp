#include "gpu/shapes.hpp"

#include "gpu/addresses.hpp"
#include "gpu/chunks.hpp"

namespace cleat::gpu {
namespace {

using namespace ir;
using maybe_candidate = std::optional<candidate>;
using tiling::array_of_access;
using tiling::makes_every_form;

/// What a loop is taken to repeat.
constexpr double usual_passes = 64;

double accesses_in(const block& body) {
    double count = 0;
    for (const stmt& s : body) {
        if (is_load_or_store(s) && array_of_access(s)) count += 1;
        for (const block& inner : s.blocks)
            count += (s.kind == action::loop ? usual_passes : 1) * accesses_in(inner);
    }
    return count;
}

/// The accesses to arrays for each point.
double cost_of(const candidate& form) { return accesses_in(form.code.body) / form.points(); }

bool has_loops(const candidate& form) { return contains(form.code.body, action::loop); }

/// Each point of a work-item would need its own copy of it.
bool has_private_array(const candidate& form) {
    return any_statement(form.code.body, [](const stmt& s) {
        return s.kind == action::store && !array_of_access(s);
    });
}

int smallest_element(const candidate& form) {
    std::int64_t bytes = widest_access;
    visit_statements(form.code.body, [&](const stmt& s) {
        if (is_load_or_store(s) && form.launch_array(array_of_access(s)))
            bytes = std::clamp<std::int64_t>(array_of_access(s)->of->element->size, 1, bytes);
    });
    return static_cast<int>(bytes);
}

/// The registers that each point keeps from one pass of a loop to the next.
std::int64_t carried_words(const function& code) {
    analysis::usage uses(code);
    std::int64_t most = 0;
    visit_statements(code.body, [&](const stmt& s) {
        if (s.kind != action::loop) return;
        const function pass{.body = {scope(s.where, 0, s.blocks[0])}};
        analysis::usage inside(pass);
        std::int64_t words = 0;
        // NOLINTNEXTLINE(bugprone-nondeterministic-pointer-iteration-order): a sum has no order.
        for (const variable_node* named : analysis::assigned_in(pass.body[0]))
            if (uses[named].writes > inside[named].writes) words += (named->of->size + 3) / 4;
        most = std::max(most, words);
    });
    return most;
}

maybe_candidate tile_of(const candidate& point, int rows, int columns, bool unrolls = false) {
    if (rows * columns > 1 && has_private_array(point) && !makes_every_form()) return std::nullopt;
    candidate form = point.copy();
    form.code.name = "tile";
    std::vector counts(form.row_axis + 1, 1);
    if (rows > 1) counts[form.row_axis - 1] = rows;
    counts.back() = columns;
    if (rows * columns > 1) add_points(form, counts);
    if (form.weight() > heaviest_candidate || (unrolls && !unroll_walks(form))) return std::nullopt;
    jam(form);
    return form;
}

maybe_candidate if_cheaper(maybe_candidate form, double cost) {
    return form && (makes_every_form() || cost_of(*form) <= 0.8 * cost) ? form : std::nullopt;
}

/// As many points as fill the widest access, where so many are light.
int columns_for(const candidate& point) {
    const int fitting = static_cast<int>(widest_access) / smallest_element(point);
    constexpr int light = 200;
    const bool may_be_many = point.row_axis == 0 && point.weight() < light;
    return fitting == 2 || (fitting > 4 && may_be_many) ? fitting : 4;
}

} // namespace

bool has_wide_accesses(const candidate& form) {
    return any_statement(form.code.body, [](const stmt& s) {
        return is_load_or_store(s) && array_of_access(s) &&
               tiling::accessed_type(s)->size > array_of_access(s)->of->element->size;
    });
}

std::vector<candidate> register_tiles(const candidate& point) {
    const maybe_candidate merged = tile_of(point, 1, 1);
    const double alone = cost_of(merged ? *merged : point);
    // A loop that reads nothing has nothing to share. One axis of loops has few points as it is.
    if (has_loops(point) && (alone < usual_passes || point.row_axis == 0) && !makes_every_form())
        return {};
    maybe_candidate row = if_cheaper(tile_of(point, 1, columns_for(point)), alone);
    maybe_candidate column;
    maybe_candidate block;
    bool turns = false;
    if (point.row_axis > 0) {
        const std::int64_t words = carried_words(point.code);
        column = tile_of(point, words > 2 ? 4 : 8, 1);
        turns = column && !has_loops(point) && has_wide_accesses(*column) &&
                !has_wide_accesses(*merged);
        column = if_cheaper(turns ? tile_of(point, 4, 1) : column, alone);
        if (has_loops(point)) block = tile_of(point, words > 1 ? 4 : 8, 4, true);
        if (!block && column) block = tile_of(point, 4, 4);
        block = if_cheaper(
            block, std::min(row ? cost_of(*row) : alone, column ? cost_of(*column) : alone));
    }

    // The column needs no alignment, so it is always among the first two.
    std::array order{&row, &column, &block};
    if (smallest_element(point) == 1 || has_loops(point)) order = {&block, &column, &row};
    const bool contracts = has_loops(point) && block && has_wide_accesses(*block);
    if (turns || (column && !contracts && 3 * cost_of(*column) <= alone))
        order = {&column, &block, &row};
    std::vector<candidate> found;
    for (maybe_candidate* form : order)
        if (*form && (found.size() < 2 || makes_every_form()))
            found.emplace_back(std::move(**form)).turns = turns;
    return found;
}

std::vector<candidate> staged_tiles(const candidate& point) {
    std::vector<candidate> found;
    // With fewer than `least` points, most of the device would stand idle.
    const auto add = [&](int count, bool is_aligned, std::int64_t least) {
        candidate form = point.copy();
        form.code.name = "tile";
        form.may_need_alignment = is_aligned;
        if (!stage_loops(form, count) || point.weight() * form.points() > heaviest_candidate)
            return;
        form.want_points(std::nullopt, least);
        jam(form);
        found.push_back(std::move(form));
    };
    const std::int64_t words = carried_words(point.code);
    if (point.row_axis == 0) {
        add(1, true, 1 << 12);
        // A row's length decides whether it is aligned, and an array's start nearly always is.
        if (!found.empty() && found[0].walks_rows) add(1, false, 1 << 12);
    } else if (words <= 4 && !has_private_array(point)) {
        if (words <= 1) add(8, true, 1 << 19);
        if (found.empty()) add(4, true, 1 << 15);
        add(4, false, 1 << 15);
    }
    return found;
}

std::vector<candidate> wide_points(const candidate& point) {
    std::vector<candidate> found;
    maybe_candidate walk = tile_of(point, 1, 1, true);
    if (walk && has_wide_accesses(*walk)) found.push_back(std::move(*walk));
    if (maybe_candidate merged = tile_of(point, 1, 1); merged && merged->needs != point.needs)
        found.push_back(std::move(*merged));
    return found;
}

} // namespace cleat::gpu
