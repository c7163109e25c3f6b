#include "sharing/workers.hpp"

#include "ir/layout.hpp"
#include "legalize/entries.hpp"
#include "sharing/worker_entry.hpp"

namespace cleat::sharing {
namespace {

using namespace ir;
using metadata::argument_role;
using passes::formula;
using passes::number;

formula apply(const char* op, const formula& a, const formula& b) {
    return passes::operation(op, {a, b});
}
expr ask(builtin_id called, int dimension = 0) {
    return passes::entry_builder::work_item(called, dimension);
}

expr least(const expr& a, const expr& b) { return builtin(fn::min, a->of, {a, b}); }

/// A buffer that is cut into parts as they are asked for.
class scratch_memory {
public:
    explicit scratch_memory(worker_entry& writer) : writer_(writer) {}

    expr take(block& into, const std::string& name, type of, const formula& bytes) {
        expr start = buffer_;
        if (start) {
            start = pointer_add(start, writer_.integer_argument(name + "_start", size_));
        } else {
            position_ = writer_.entry.description.arguments.size();
            start = buffer_ = writer_.argument("scratch", pointer_to(byte_type()),
                                               {.role = argument_role::scratch});
        }
        const formula line = number(128);
        const formula whole = apply("*", divided_up(bytes, line), line);
        size_ = start == buffer_ ? whole : apply("+", size_, whole);
        writer_.entry.description.arguments[position_].value = size_;
        return writer_.define(into, name, convert(pointer_to(of), start));
    }

    /// For each reduction, `count` partial results.
    std::vector<expr> take_partials(block& into, const formula& count) {
        std::vector<expr> all;
        for (const reduction& each : writer_.how.reductions) {
            const type of = partial_type(each.by);
            all.push_back(
                take(into, each.name + "_partials", of, apply("*", count, number(of->size))));
        }
        return all;
    }

private:
    worker_entry& writer_;
    expr buffer_;
    std::size_t position_ = 0;
    formula size_;
};

expr is_first_pass(worker_entry& writer) {
    return binary(op::equal, writer.argument("pass", long_type(), {.role = argument_role::pass}),
                  0);
}

/// The range is cut into blocks by its size alone, and a worker takes a run of them. Each block has
/// its own partial results, so those do not depend on how many workers there are.
class cpu_workers {
public:
    cpu_workers(worker_entry& writer, std::vector<formula>& needs)
        : writer_(writer), how_(writer.how), where_(writer.out.where), scratch_(writer) {
        // Enough blocks for many cores, each long enough to be worth its start, and short enough
        // for a sum to stay accurate.
        block_size_ = how_.runs_in_order ? writer.total
                                         : clamped(divided_up(writer.total, number(256)),
                                                   writer.has_loops ? 1 : 64, 4096);
        blocks_ = divided_up(writer.total, block_size_);
        workers_ = how_.runs_in_order
                       ? number(1)
                       : apply("min", blocks_,
                               apply("*", {.op = "compute_units"}, workers_per_unit(needs)));
        if (const metadata::scratch_need& need = writer.kernel.scratch; how_.uses_scratch)
            workers_ = apply("min", workers_, number(need.budget / need.item_bytes));
    }

    void write() {
        const expr worker = writer_.define(body_, "worker", ask(fn::global_id));
        const expr workers = writer_.integer_argument("workers", workers_);
        const expr blocks = writer_.integer_argument("blocks", blocks_);
        expr is_needed = binary(op::less, worker, workers);
        for (int dimension = 1; dimension < std::ssize(writer_.ids); ++dimension)
            is_needed = both(is_needed, binary(op::equal, ask(fn::global_id, dimension), 0));
        const auto share_of = [&](const expr& all, std::int64_t which) {
            return binary(op::divide, binary(op::multiply, all, binary(op::add, worker, which)),
                          workers);
        };
        const auto count_share = [&](block& into, const char* name, const expr& all,
                                     const worker_entry::loop_body& each) {
            const expr end = writer_.define(into, std::string("last_") + name, share_of(all, 1));
            append(into, writer_.count(name, share_of(all, 0), end, each));
        };

        block first;
        if (how_.uses_scratch) first.push_back(take_own_scratch(worker));
        partials_ = scratch_.take_partials(body_, blocks_);
        block second;
        std::vector<expr> own_copies;
        for (const private_copy& copy : how_.copies) {
            const std::string& name = writer_.kernel.description.parameters[copy.parameter].name;
            const expr all = scratch_.take(body_, name + "_copies", byte_type(),
                                           apply("*", workers_, writer_.bytes_of(copy)));
            const expr pitch = writer_.integer_argument(name + "_pitch", writer_.bytes_of(copy));
            const expr size = writer_.integer_argument(name + "_size", writer_.elements_of(copy));
            const auto copy_for = [&](block& into, const expr& which) {
                return writer_.define(into, name + "_copy",
                                      pointer_add(all, binary(op::multiply, which, pitch)));
            };
            const expr own = own_copies.emplace_back(copy_for(first, worker));
            append(first,
                   writer_.count("k", long_value(0), size, writer_.clear_element(copy, own)));
            append(second, writer_.count("other", long_value(0), workers, [&](const expr& other) {
                block made;
                const expr start = copy_for(made, other);
                count_share(made, "k", size, writer_.merge_element(copy, start, false));
                return made;
            }));
        }
        count_share(first, "block", blocks,
                    [&](const expr& which) { return run_block(which, own_copies); });
        if (!partials_.empty())
            second.push_back(branch(where_, binary(op::equal, worker, 0), merge_blocks(blocks)));
        if (!second.empty())
            first = {branch(where_, is_first_pass(writer_), std::move(first), std::move(second))};
        body_.push_back(branch(where_, is_needed, std::move(first)));
        writer_.entry.description.geometry.preferred_group.assign(writer_.ids.size(), 1);
        writer_.finish(std::move(body_), workers_);
    }

private:
    stmt take_own_scratch(const expr& worker) {
        const std::int64_t bytes = writer_.kernel.scratch.item_bytes;
        const expr all =
            scratch_.take(body_, "all_scratch", byte_type(), apply("*", workers_, number(bytes)));
        return assign(where_, scratch_start(),
                      pointer_add(all, binary(op::multiply, worker, bytes)));
    }

    /// More than one evens out work of unequal cost, but each has its copies to clear and merge.
    formula workers_per_unit(std::vector<formula>& needs) const {
        constexpr std::int64_t most = 8;
        if (how_.copies.empty()) return number(most);
        formula bytes = writer_.bytes_of(how_.copies[0]);
        for (const private_copy& copy : std::span(how_.copies).subspan(1))
            bytes = apply("+", bytes, writer_.bytes_of(copy));
        bytes = apply("*", apply("max", bytes, number(1)), {.op = "compute_units"});
        formula updates = number(how_.updates_per_item);
        for (int axis = 0; axis < writer_.kernel.description.range_rank; ++axis)
            updates = apply("*", updates, passes::of_launch("range", axis));
        // An atomic operation takes about as long as clearing and merging this many bytes.
        constexpr std::int64_t bytes_per_atomic = 16;
        constexpr std::int64_t most_bytes = 256 << 20;
        needs.push_back({.op = "separate"});
        needs.push_back(
            apply("<=", bytes,
                  apply("min", apply("*", updates, number(bytes_per_atomic)), number(most_bytes))));
        return clamped(
            apply("/", apply("min", apply("/", updates, number(16)), number(most_bytes)), bytes), 1,
            most);
    }

    block run_block(const expr& which, const std::vector<expr>& copies) {
        const std::vector<expr>& ids = writer_.ids;
        const int lanes = writer_.entry.description.lanes > 1 ? reduction::most_lanes : 1;
        const expr size = writer_.integer_argument("block_size", block_size_);
        block made = writer_.clear_lanes(lanes);
        const expr start = writer_.define(made, "start", binary(op::multiply, which, size));
        const expr left = writer_.define(
            made, "left",
            least(size,
                  binary(op::subtract, writer_.integer_argument("items", writer_.total), start)));
        const bool streams = ids.size() == 1 && lanes > 1 && !writer_.has_loops;
        append(made, streams ? run_streams(start, left, copies) : run_rows(start, left, copies));
        for (std::size_t k = 0; k < partials_.size(); ++k) {
            const expr all = writer_.merge_lanes(made, how_.reductions[k], lanes);
            made.push_back(assign(where_, deref(pointer_add(partials_[k], which)), all));
        }
        return made;
    }

    /// From four distant places in turn, since a core fetches several streams faster than one.
    block run_streams(const expr& start, const expr& count, const std::vector<expr>& copies) {
        block made;
        const expr quarter = writer_.define(made, "quarter", binary(op::shift_right, count, 2));
        append(made, writer_.count("turn", long_value(0), count, [&](const expr& turn) {
            const expr row = binary(op::shift_right, turn, 2);
            const expr stream = binary(op::multiply, binary(op::bit_and, turn, 3), quarter);
            block body = writer_.find_ids(
                binary(op::add, start,
                       select(binary(op::less, row, quarter), binary(op::add, stream, row), turn)));
            append(body, writer_.work_on(copies));
            return body;
        }));
        return made;
    }

    block run_rows(const expr& start, const expr& left, const std::vector<expr>& copies) {
        const std::vector<expr>& ids = writer_.ids;
        block made = writer_.find_ids(start);
        block row;
        const expr end =
            writer_.define(row, "end", least(writer_.sizes[0], binary(op::add, ids[0], left)));
        row.push_back(
            assign(where_, left, binary(op::subtract, left, binary(op::subtract, end, ids[0]))));
        row.push_back(
            counted_loop(writer_.out.code, where_, ids[0]->named, end, writer_.work_on(copies))[1]);
        if (ids.size() > 1) {
            const int label = writer_.out.code.new_label();
            row.push_back(exit_if(where_, binary(op::equal, left, 0), label));
            append(row, next_row(1));
            row = {loop(where_, label, std::move(row))};
        }
        append(made, std::move(row));
        return made;
    }

    block next_row(std::size_t dimension) const {
        const expr& id = writer_.ids[dimension];
        block made{assign(where_, writer_.ids[dimension - 1], long_value(0)),
                   assign(where_, id, binary(op::add, id, 1))};
        if (dimension + 1 < writer_.ids.size())
            made.push_back(branch(where_, binary(op::equal, id, writer_.sizes[dimension]),
                                  next_row(dimension + 1)));
        return made;
    }

    block merge_blocks(const expr& blocks) const {
        block made;
        for (std::size_t k = 0; k < partials_.size(); ++k) {
            block tree = writer_.count("step", long_value(1), blocks, [&](const expr& step) {
                return writer_.merge_pairs(how_.reductions[k], partials_[k], blocks, step,
                                           long_value(0), long_value(1));
            });
            const expr step = tree[0].target;
            tree[1].blocks[1] = {assign(where_, step, binary(op::multiply, step, 2))};
            append(made, std::move(tree));
            made.push_back(writer_.deliver(how_.reductions[k], deref(partials_[k])));
        }
        return made;
    }

    worker_entry& writer_;
    const form& how_;
    location where_;
    scratch_memory scratch_;
    formula block_size_;
    formula blocks_;
    formula workers_;
    block body_;
    std::vector<expr> partials_;
};

// Together, the 32 KiB of local memory that every device has, less some for the driver.
constexpr std::int64_t local_bytes_of_copies = 16 << 10;
constexpr std::int64_t local_bytes_of_partials = 14 << 10;

std::int64_t group_size_for(const form& how) {
    std::int64_t bytes = 0;
    for (const reduction& each : how.reductions) bytes += partial_type(each.by)->size;
    std::int64_t size = 256;
    while (size * bytes > local_bytes_of_partials && size > 0) size /= 2;
    return size;
}

/// Neighbouring workers take neighbouring points. A group shares its copies, in local memory, and
/// leaves one partial result. In the second pass the first group merges those in the same way.
class gpu_workers {
public:
    gpu_workers(worker_entry& writer, std::vector<formula>& needs)
        : writer_(writer), how_(writer.how), where_(writer.out.where), needs_(needs),
          group_(long_value(group_size_for(how_))) {}

    void write() {
        // About as many as the largest devices hold at once.
        const formula groups = clamped(divided_up(writer_.total, number(group_->number)), 1, 1024);
        item_ = writer_.define(body_, "item", ask(fn::local_id));
        const std::vector<expr> partials = scratch_memory(writer_).take_partials(body_, groups);
        const expr is_first = partials.empty() ? boolean(true) : is_first_pass(writer_);
        block merging;
        const std::vector<expr> copies = local_copies(merging);
        append(body_, writer_.clear_lanes(1));
        body_.push_back(branch(where_, is_first, run_points(copies)));

        std::vector<expr> shared;
        shared.reserve(partials.size());
        for (std::size_t k = 0; k < partials.size(); ++k)
            shared.push_back(share_partial(how_.reductions[k], partials[k], is_first));
        body_.push_back(barrier(where_));
        append(body_, std::move(merging));
        if (!partials.empty()) merge_group(shared, partials, is_first);

        std::vector<std::int64_t> group(writer_.ids.size(), 1);
        group[0] = group_->number;
        metadata::launch_geometry& geometry = writer_.entry.description.geometry;
        geometry.preferred_group.clear();
        geometry.groups = {writer_.entry.required_group = group};
        writer_.finish(std::move(body_), apply("*", groups, number(group_->number)));
    }

private:
    static expr local_array(const std::string& name, type of, std::int64_t count) {
        const variable made = new_variable(name, array_of(of, count));
        made->kept = storage::group;
        return address(element(place_of(made), long_value(0)));
    }

    std::vector<expr> local_copies(block& merging) {
        std::vector<expr> starts;
        if (how_.copies.empty()) return starts;
        const expr room = convert(pointer_to(byte_type()),
                                  local_array("copies", ulong_type(), local_bytes_of_copies / 8));
        formula used = number(0);
        for (const private_copy& copy : how_.copies) {
            const std::string& name = writer_.kernel.description.parameters[copy.parameter].name;
            const expr start = starts.emplace_back(writer_.define(
                body_, name + "_copy",
                starts.empty()
                    ? room
                    : pointer_add(room, writer_.integer_argument(name + "_start", used))));
            const expr size = writer_.integer_argument(name + "_size", writer_.elements_of(copy));
            append(body_,
                   writer_.count("k", item_, size, group_, writer_.clear_element(copy, start)));
            append(merging, writer_.count("k", item_, size, group_,
                                          writer_.merge_element(copy, start, true)));
            used = apply("+", used, writer_.bytes_of(copy));
        }
        needs_.push_back(apply("<=", used, number(local_bytes_of_copies)));
        body_.push_back(barrier(where_));
        return starts;
    }

    /// The ids step as the digits of a sum do, which saves dividing at each point.
    block run_points(const std::vector<expr>& copies) {
        const std::vector<expr>& ids = writer_.ids;
        block made = writer_.find_ids(ask(fn::global_size));
        block step;
        for (std::size_t k = 0; k < ids.size(); ++k) {
            const expr stride = writer_.define(made, "stride", ids[k]);
            step.push_back(assign(where_, ids[k], binary(op::add, ids[k], stride)));
            if (k + 1 == ids.size()) break;
            step.push_back(
                branch(where_, binary(op::greater_equal, ids[k], writer_.sizes[k]),
                       {assign(where_, ids[k], binary(op::subtract, ids[k], writer_.sizes[k])),
                        assign(where_, ids[k + 1], binary(op::add, ids[k + 1], 1))}));
        }
        append(made, writer_.find_ids(ask(fn::global_id)));
        made.push_back(counted_loop(writer_.out.code, where_, ids.back()->named,
                                    writer_.sizes.back(), writer_.work_on(copies))[1]);
        made.back().blocks[1] = std::move(step);
        return made;
    }

    expr share_partial(const reduction& each, const expr& partials, const expr& is_first) {
        const expr own = writer_.merge_lanes(body_, each, 1);
        body_.push_back(
            branch(where_, both(logical_not(is_first), binary(op::equal, ask(fn::group_id), 0)),
                   writer_.count("k", item_, ask(fn::group_count), group_, [&](const expr& k) {
                       return writer_.out.merge(each.by, own, deref(pointer_add(partials, k)));
                   })));
        expr shared = local_array(each.name + "_shared", own->of, group_->number);
        body_.push_back(assign(where_, deref(pointer_add(shared, item_)), own));
        return shared;
    }

    void merge_group(const std::vector<expr>& shared, const std::vector<expr>& partials,
                     const expr& is_first) {
        block tree = writer_.count("step", long_value(1), group_, [&](const expr& step) {
            block made;
            for (std::size_t k = 0; k < shared.size(); ++k)
                append(made, writer_.merge_pairs(how_.reductions[k], shared[k], group_, step, item_,
                                                 group_));
            made.push_back(barrier(where_));
            return made;
        });
        const expr step = tree[0].target;
        tree[1].blocks[1] = {assign(where_, step, binary(op::multiply, step, 2))};
        append(body_, std::move(tree));
        block keeping;
        block delivering;
        for (std::size_t k = 0; k < shared.size(); ++k) {
            keeping.push_back(assign(where_, deref(pointer_add(partials[k], ask(fn::group_id))),
                                     deref(shared[k])));
            delivering.push_back(writer_.deliver(how_.reductions[k], deref(shared[k])));
        }
        body_.push_back(
            branch(where_, binary(op::equal, item_, 0),
                   {branch(where_, is_first, std::move(keeping), std::move(delivering))}));
    }

    worker_entry& writer_;
    const form& how_;
    location where_;
    std::vector<formula>& needs_;
    expr group_;
    expr item_;
    block body_;
};

} // namespace

bool fits_a_group(const form& how) { return group_size_for(how) >= 32; }

void add_workers(entry& entry, const kernel& kernel, const form& how, std::vector<formula>& needs) {
    worker_entry writer(entry, kernel, how);
    if (entry.description.device_class == metadata::device_kind::gpu)
        gpu_workers(writer, needs).write();
    else
        cpu_workers(writer, needs).write();
}

} // namespace cleat::sharing
