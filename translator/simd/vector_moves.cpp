#include "simd/vector_moves.hpp"

#include <bit>

namespace cleat::simd {
namespace {

using namespace ir;

/// A record of two or four bytes is one integer, whose fields are had by shifting.
type as_one_integer(type field, std::int64_t count) {
    const std::int64_t bytes = field->size * count;
    const bool fits =
        count > 1 && (bytes == 2 || bytes == 4) && std::endian::native == std::endian::little;
    return fits ? integer_type(bytes, false) : nullptr;
}

using lane_map = std::function<std::int64_t(std::int64_t)>;

/// Lane k of the result is number position(k) among the lanes of all the sources.
expr pick(vector_writer& out, const std::vector<expr>& sources, const lane_map& position) {
    // Drivers make good shuffles of swizzles and constant blends, but not of a list of lanes.
    const type chooser = integer_type(sources[0]->of->element->size, true);
    expr made;
    for (std::int64_t source = 0; source < std::ssize(sources); ++source) {
        std::vector<std::int64_t> lanes;
        std::vector<expr> is_taken;
        for (std::int64_t lane = 0; lane < out.lanes; ++lane) {
            lanes.push_back(position(lane) % out.lanes);
            is_taken.push_back(integer(chooser, position(lane) / out.lanes == source ? -1 : 0));
        }
        if (std::ranges::all_of(is_taken, [](const expr& e) { return e->number == 0; })) continue;
        const expr moved = swizzle(sources[source], lanes);
        made = made ? select(compose(out.vector_type(chooser), is_taken), moved, made) : moved;
    }
    return out.hold(made, "shuffled");
}

// Processors shuffle fastest within 16-byte blocks. So whole blocks are first dealt out to the
// vectors, such that each block of a field needs only the blocks in the same place.
std::int64_t block_of(const vector_writer& out, const expr& vector) {
    return std::min<std::int64_t>(16 / vector->of->element->size, out.lanes);
}

/// As pick, but in each block by itself.
expr pick_in_blocks(vector_writer& out, const std::vector<expr>& sources,
                    const lane_map& position) {
    const std::int64_t size = block_of(out, sources[0]);
    return pick(out, sources, [&](std::int64_t lane) {
        const std::int64_t from = position(lane % size);
        return from / size * out.lanes + lane / size * size + from % size;
    });
}

/// Block k among all the results is number position(k) among all of `vectors`.
std::vector<expr> move_blocks(vector_writer& out, const std::vector<expr>& vectors,
                              const lane_map& position) {
    const std::int64_t size = block_of(out, vectors[0]);
    if (size == out.lanes || vectors.size() == 1) return vectors;
    std::vector<expr> moved;
    for (std::int64_t first = 0; first < std::ssize(vectors) * out.lanes; first += out.lanes)
        moved.push_back(pick(out, vectors, [&](std::int64_t lane) {
            return position((first + lane) / size) * size + lane % size;
        }));
    return moved;
}

std::vector<expr> unzip(vector_writer& out, const std::vector<expr>& runs) {
    const std::int64_t count = std::ssize(runs);
    if (count == 1) return runs;
    std::vector<expr> fields(runs.size());
    if (count % 2 != 0) {
        for (std::int64_t field = 0; field < count; ++field)
            fields[field] =
                pick_in_blocks(out, runs, [&](std::int64_t lane) { return lane * count + field; });
        return fields;
    }
    for (const std::int64_t parity : {0, 1}) {
        std::vector<expr> half;
        for (std::int64_t run = 0; run < count; run += 2)
            half.push_back(pick_in_blocks(out, {runs[run], runs[run + 1]},
                                          [&](std::int64_t lane) { return 2 * lane + parity; }));
        half = unzip(out, half);
        for (std::int64_t k = 0; k < count / 2; ++k) fields[2 * k + parity] = half[k];
    }
    return fields;
}

std::vector<expr> zip(vector_writer& out, const std::vector<expr>& fields) {
    const std::int64_t count = std::ssize(fields);
    if (count == 1) return fields;
    std::vector<expr> runs;
    const auto add_runs_of = [&](const std::vector<expr>& sources) {
        const std::int64_t period = std::ssize(sources);
        const std::int64_t size = block_of(out, sources[0]);
        for (std::int64_t first = 0; first < period * size; first += size)
            runs.push_back(pick_in_blocks(out, sources, [&](std::int64_t lane) {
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
    for (std::vector<expr>& half : halves) half = zip(out, half);
    for (std::int64_t k = 0; k < count / 2; ++k) add_runs_of({halves[0][k], halves[1][k]});
    return runs;
}

} // namespace

expr load_run(vector_writer& out, const expr& start, type of) {
    expr run = place_of(new_temporary(out.vector_type(of), "run"));
    out.emit(effect(out.where, run, fn::load_vector, {convert(pointer_to(of), start)}));
    return run;
}

void store_run(vector_writer& out, const expr& start, const expr& value) {
    out.emit(effect(out.where, nullptr, fn::store_vector,
                    {convert(pointer_to(value->of->element), start), value}));
}

expr load_through(vector_writer& out, builtin_id helper, type of, std::vector<expr> operands) {
    expr loaded = place_of(new_temporary(out.vector_type(of), "loaded"));
    out.emit(declare(out.where, loaded->named));
    operands.insert(operands.begin() + 1, address(loaded));
    out.emit(effect(out.where, nullptr, helper, std::move(operands)));
    return loaded;
}

expr load_where_active(vector_writer& out, const expr& start, type of) {
    return load_through(out, fn::load_where, of, {start, out.mask});
}

void store_where_active(vector_writer& out, const expr& start, const expr& value) {
    out.emit(effect(out.where, nullptr, fn::store_where, {start, value, out.mask}));
}

std::vector<expr> transpose_records(vector_writer& out, const std::vector<expr>& records) {
    const type record = records[0]->of;
    const std::int64_t lanes_in_block = 16 / record->element->size;
    const std::int64_t records_in_block = 16 / record->size;
    std::vector<expr> runs;
    for (std::int64_t run = 0; run < record->count; ++run) {
        std::vector<expr> parts;
        for (std::int64_t first = 0; first < out.lanes; first += lanes_in_block)
            for (std::int64_t k = 0; k < records_in_block; ++k) {
                // Drivers join numbers well, but not vectors of 8 bytes.
                const expr& part = records[first + run * records_in_block + k];
                parts.push_back(record->size == 8 ? reinterpret(ulong_type(), part) : part);
            }
        const type of = out.vector_type(record->element);
        const type joined = record->size == 8 ? vector_of(ulong_type(), of->size / 8) : of;
        runs.push_back(out.hold(reinterpret(of, compose(joined, std::move(parts)))));
    }
    return unzip(out, runs);
}

std::vector<expr> load_fields(vector_writer& out, const expr& start, type of, std::int64_t apart,
                              std::int64_t fields) {
    std::vector<expr> parts;
    if (const type whole = as_one_integer(of, apart); whole && fields == apart) {
        const expr records = load_run(out, start, whole);
        for (std::int64_t field = 0; field < apart; ++field)
            parts.push_back(convert(out.vector_type(of),
                                    binary(op::shift_right, records, 8 * of->size * field)));
        return parts;
    }
    for (std::int64_t run = 0; run < apart; ++run) {
        // The last run is moved back, so that nothing past the last lane's fields is read.
        const std::int64_t back = run + 1 == apart ? apart - fields : 0;
        const expr loaded =
            load_run(out, pointer_add(start, long_value((run * out.lanes - back) * of->size)), of);
        parts.push_back(back == 0 ? loaded : pick(out, {loaded}, [&](std::int64_t lane) {
            return std::min<std::int64_t>(lane + back, out.lanes - 1);
        }));
    }
    const std::int64_t blocks = out.lanes / block_of(out, parts[0]);
    return unzip(out, move_blocks(out, parts, [&](std::int64_t block) {
                     return block % blocks * apart + block / blocks;
                 }));
}

void store_fields(vector_writer& out, const expr& start, std::vector<expr> fields) {
    const type of = fields[0]->of->element;
    if (const type whole = as_one_integer(of, std::ssize(fields))) {
        expr records = convert(out.vector_type(whole), fields[0]);
        for (std::int64_t field = 1; field < std::ssize(fields); ++field)
            records = binary(
                op::bit_or, records,
                binary(op::shift_left, convert(records->of, fields[field]), 8 * of->size * field));
        return store_run(out, start, records);
    }
    const std::int64_t apart = std::ssize(fields);
    const std::int64_t blocks = out.lanes / block_of(out, fields[0]);
    fields = move_blocks(out, zip(out, fields), [&](std::int64_t block) {
        return block % apart * blocks + block / apart;
    });
    for (std::int64_t run = 0; run < std::ssize(fields); ++run)
        store_run(out, pointer_add(start, long_value(run * out.lanes * of->size)), fields[run]);
}

} // namespace cleat::simd
