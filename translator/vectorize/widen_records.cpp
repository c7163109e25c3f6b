// Arrays of structs and pixels: whole vectors move to and from memory, and shuffles sort their
// lanes into a vector for each field.
#include "vectorize/widener.hpp"

#include <bit>

namespace cleat::vectorize {
namespace {

using namespace ir;

std::pair<expr, std::int64_t> split_constant(const expr& offset) {
    if (offset->kind == op::add && offset->operands[1]->kind == op::integer)
        return {offset->operands[0], offset->operands[1]->number};
    return {offset, 0};
}

/// A record of two or four bytes is one integer, whose fields are had by shifting.
type as_one_integer(type field, std::int64_t count) {
    const std::int64_t bytes = field->size * count;
    const bool fits =
        count > 1 && (bytes == 2 || bytes == 4) && std::endian::native == std::endian::little;
    return fits ? integer_type(bytes, false) : nullptr;
}

} // namespace

expr widener::pick(const std::vector<expr>& sources, const lane_map& position) {
    // Drivers make good shuffles of swizzles and constant blends, but not of a list of lanes.
    const type chooser = integer_type(sources[0]->of->element->size, true);
    expr made;
    for (std::int64_t source = 0; source < std::ssize(sources); ++source) {
        std::vector<std::int64_t> lanes;
        std::vector<expr> is_taken;
        for (std::int64_t lane = 0; lane < work_.lanes; ++lane) {
            lanes.push_back(position(lane) % work_.lanes);
            is_taken.push_back(integer(chooser, position(lane) / work_.lanes == source ? -1 : 0));
        }
        if (std::ranges::all_of(is_taken, [](const expr& e) { return e->number == 0; })) continue;
        const expr moved = swizzle(sources[source], lanes);
        made = made ? select(compose(vector_type(chooser), is_taken), moved, made) : moved;
    }
    return hold(made, "shuffled");
}

// Processors shuffle fastest within 16-byte blocks. So whole blocks are first dealt out to the
// vectors, such that each block of a field needs only the blocks in the same place.
std::int64_t widener::block_of(const expr& vector) const {
    return std::min<std::int64_t>(16 / vector->of->element->size, work_.lanes);
}

expr widener::pick_in_blocks(const std::vector<expr>& sources, const lane_map& position) {
    const std::int64_t size = block_of(sources[0]);
    return pick(sources, [&](std::int64_t lane) {
        const std::int64_t from = position(lane % size);
        return from / size * work_.lanes + lane / size * size + from % size;
    });
}

std::vector<expr> widener::move_blocks(const std::vector<expr>& vectors, const lane_map& position) {
    const std::int64_t size = block_of(vectors[0]);
    if (size == work_.lanes || vectors.size() == 1) return vectors;
    std::vector<expr> moved;
    for (std::int64_t first = 0; first < std::ssize(vectors) * work_.lanes; first += work_.lanes)
        moved.push_back(pick(vectors, [&](std::int64_t lane) {
            return position((first + lane) / size) * size + lane % size;
        }));
    return moved;
}

std::vector<expr> widener::unzip(const std::vector<expr>& runs) {
    const std::int64_t count = std::ssize(runs);
    if (count == 1) return runs;
    std::vector<expr> fields(runs.size());
    if (count % 2 != 0) {
        for (std::int64_t field = 0; field < count; ++field)
            fields[field] =
                pick_in_blocks(runs, [&](std::int64_t lane) { return lane * count + field; });
        return fields;
    }
    for (const std::int64_t parity : {0, 1}) {
        std::vector<expr> half;
        for (std::int64_t run = 0; run < count; run += 2)
            half.push_back(pick_in_blocks({runs[run], runs[run + 1]},
                                          [&](std::int64_t lane) { return 2 * lane + parity; }));
        half = unzip(half);
        for (std::int64_t k = 0; k < count / 2; ++k) fields[2 * k + parity] = half[k];
    }
    return fields;
}

std::vector<expr> widener::zip(const std::vector<expr>& fields) {
    const std::int64_t count = std::ssize(fields);
    if (count == 1) return fields;
    std::vector<expr> runs;
    const auto add_runs_of = [&](const std::vector<expr>& sources) {
        const std::int64_t period = std::ssize(sources);
        const std::int64_t size = block_of(sources[0]);
        for (std::int64_t first = 0; first < period * size; first += size)
            runs.push_back(pick_in_blocks(sources, [&](std::int64_t lane) {
                return (first + lane) % period * size + (first + lane) / period;
            }));
    };
    if (count % 2 != 0) {
        add_runs_of(fields);
        return runs;
    }
    std::array<std::vector<expr>, 2> halves;
    for (std::int64_t field = 0; field < count; ++field)
        halves.at(field % 2).push_back(fields[field]);
    for (std::vector<expr>& half : halves) half = zip(half);
    for (std::int64_t k = 0; k < count / 2; ++k) add_runs_of({halves[0][k], halves[1][k]});
    return runs;
}

std::vector<expr> widener::load_fields(const expr& first, type of, std::int64_t apart,
                                       std::int64_t fields) {
    const double run_cost = std::max(1.0, static_cast<double>(of->size * work_.lanes) / 32);
    charge(0, run_cost *
                  static_cast<double>(
                      apart + (apart == 1 ? 0 : std::min(apart - 1, std::int64_t{3}) * fields)));
    std::vector<expr> parts;
    if (const type whole = as_one_integer(of, apart); whole && fields == apart) {
        const expr records = load_run(first, whole);
        for (std::int64_t field = 0; field < apart; ++field)
            parts.push_back(
                convert(vector_type(of), binary(op::shift_right, records, 8 * of->size * field)));
        return parts;
    }
    for (std::int64_t run = 0; run < apart; ++run) {
        // The last run is moved back, so that nothing past the last lane's fields is read.
        const std::int64_t back = run + 1 == apart ? apart - fields : 0;
        const expr loaded =
            load_run(pointer_add(first, long_value((run * work_.lanes - back) * of->size)), of);
        parts.push_back(back == 0 ? loaded : pick({loaded}, [&](std::int64_t lane) {
            return std::min<std::int64_t>(lane + back, work_.lanes - 1);
        }));
    }
    const std::int64_t blocks = work_.lanes / block_of(parts[0]);
    return unzip(move_blocks(
        parts, [&](std::int64_t block) { return block % blocks * apart + block / blocks; }));
}

void widener::store_fields(const expr& first, std::vector<expr> fields) {
    const type of = fields[0]->of->element;
    charge(0, 4 * std::max(1.0, static_cast<double>(of->size * work_.lanes) / 32) *
                  static_cast<double>(fields.size()));
    if (const type whole = as_one_integer(of, std::ssize(fields))) {
        expr records = convert(vector_type(whole), fields[0]);
        for (std::int64_t field = 1; field < std::ssize(fields); ++field)
            records = binary(
                op::bit_or, records,
                binary(op::shift_left, convert(records->of, fields[field]), 8 * of->size * field));
        return store_run(first, records);
    }
    const std::int64_t apart = std::ssize(fields);
    const std::int64_t blocks = work_.lanes / block_of(fields[0]);
    fields = move_blocks(
        zip(fields), [&](std::int64_t block) { return block % apart * blocks + block / apart; });
    for (std::int64_t run = 0; run < std::ssize(fields); ++run)
        store_run(pointer_add(first, long_value(run * work_.lanes * of->size)), fields[run]);
}

std::size_t widener::record_access(const block& body, std::size_t first) {
    const stmt& head = body[first];
    if ((!is_load(head) && !is_store(head)) || shapes_.of(head.operands[1]) != shape::formula ||
        mask() || is_bool(accessed_type(head)))
        return 0;
    linearizer lines(work_);
    const auto offset = lines.of(expand(head.operands[1]));
    const type of = integer_type(accessed_type(head)->size, false);
    if (!offset || !lines.assumed.empty() || offset->stride->kind != op::integer ||
        offset->stride->number % of->size != 0)
        return 0;
    const std::int64_t apart = offset->stride->number / of->size;
    if (apart < 2 || !can_interleave(apart)) return 0;

    const auto [start, lowest] = split_constant(head.operands[1]);
    std::vector<std::int64_t> fields;
    for (auto s = body.begin() + static_cast<std::ptrdiff_t>(first); s != body.end(); ++s) {
        if (s->kind != action::effect || s->text != head.text ||
            !same(s->operands[0], head.operands[0]))
            break;
        const auto [own_start, constant] = split_constant(s->operands[1]);
        const std::int64_t field = (constant - lowest) / of->size;
        if (!same(own_start, start) || accessed_type(*s)->size != of->size ||
            is_bool(accessed_type(*s)) || (constant - lowest) % of->size != 0 || field >= apart ||
            (!fields.empty() && field <= fields.back()))
            break;
        fields.push_back(field);
    }
    if (std::ssize(fields) < (is_load(head) ? apart / 4 + 1 : apart) || fields.size() == 1)
        return 0;

    if (head.where) where_ = head.where;
    charge(static_cast<double>(fields.size()), 0);
    const expr address = pointer_add(head.operands[0], hold(offset->first));
    std::vector<expr> values;
    if (is_load(head)) {
        // The shuffles fill the processor's window, so it would not reach the next tile's loads.
        constexpr std::int64_t line = 64;
        constexpr std::int64_t ahead = 2048;
        for (std::int64_t at = 0; at + line <= offset->stride->number * work_.lanes; at += line)
            emit(effect(where_, nullptr, "cleat_prefetch", {address, long_value(ahead + at)}));
        values = load_fields(address, of, apart, fields.back() + 1);
    }
    for (std::size_t k = 0; k < fields.size(); ++k) {
        const stmt& s = body[first + k];
        if (is_load(s))
            assignment(s, reinterpret(vector_type(s.target->of), values[fields[k]]));
        else
            values.push_back(hold(reinterpret(vector_type(of), vector(s.operands[2]))));
    }
    if (is_store(head)) store_fields(address, std::move(values));
    return fields.size();
}

} // namespace cleat::vectorize
