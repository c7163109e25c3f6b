#include "sharing/worker_entry.hpp"

#include "simplify/inline_calls.hpp"

namespace cleat::sharing {

using namespace ir;
using passes::formula;
using passes::number;

namespace {

expr scalar_at(const expr& start, const expr& offset, type of) {
    return deref(
        convert(pointer_to(of), pointer_add(convert(pointer_to(byte_type()), start), offset)));
}

} // namespace

formula divided_up(const formula& a, const formula& b) {
    return passes::operation(
        "/", {passes::operation("+", {a, passes::operation("-", {b, number(1)})}), b});
}

formula clamped(const formula& value, std::int64_t least, std::int64_t most) {
    return passes::operation("min",
                             {passes::operation("max", {value, number(least)}), number(most)});
}

worker_entry::worker_entry(ir::entry& subject, const ir::kernel& source, const form& chosen)
    : entry(subject), kernel(source), how(chosen),
      out{*subject.code, subject.inputs, source.where} {
    for (std::size_t k = 0; k < out.inputs.size(); ++k)
        if (!out.inputs[k]) out.inputs[k] = zero(kernel.item->parameters[k]->of);
    has_loops = std::ranges::any_of(callees_first(*how.flat), [](const function* code) {
        return contains(code->body, action::loop);
    });
    block& body = entry.code->body;
    work_.assign(body.begin() + entry.setup, body.end());
    body.resize(entry.setup);
    for (const formula& items : entry.description.geometry.items) {
        const std::string dimension = std::to_string(ids.size());
        total = ids.empty() ? items : passes::operation("*", {total, items});
        sizes.push_back(integer_argument("items" + dimension, items));
        ids.push_back(place_of(new_variable("item" + dimension, long_type())));
    }
}

block worker_entry::count(const char* name, const expr& first, const expr& end, const expr& step,
                          const loop_body& body) const {
    const expr counter = place_of(new_variable(name, first->of));
    block made = counted_loop(out.code, out.where, counter->named, end, body(counter));
    made[0].operands[0] = first;
    made[1].blocks[1] = {assign(out.where, counter, binary(op::add, counter, step))};
    return made;
}

expr worker_entry::define(block& into, const std::string& name, const expr& value) const {
    return into.emplace_back(assign(out.where, place_of(new_variable(name, value->of)), value))
        .target;
}

expr worker_entry::argument(const std::string& name, type of, metadata::argument described) {
    entry.description.arguments.push_back(std::move(described));
    return place_of(entry.code->parameters.emplace_back(new_variable(name, of)));
}

expr worker_entry::integer_argument(const std::string& name, formula value) {
    return argument(name, long_type(),
                    {.role = metadata::argument_role::integer, .value = std::move(value)});
}

block worker_entry::find_ids(const expr& number) const {
    block made;
    expr rest = number;
    for (std::size_t k = 0; k < ids.size(); ++k) {
        made.push_back(assign(out.where, ids[k],
                              k + 1 == ids.size() ? rest : binary(op::remainder, rest, sizes[k])));
        rest = binary(op::divide, rest, sizes[k]);
    }
    return made;
}

expr worker_entry::array_of_copy(const private_copy& copy) const {
    const auto input = std::ranges::find_if(kernel.inputs, [&](const launch_input& each) {
        return each.what == launch_input::role::data && each.parameter == copy.parameter;
    });
    return out.inputs[input - kernel.inputs.begin()];
}

block worker_entry::work_on(const std::vector<expr>& copies) {
    rewrite_nodes(work_, [&](const expr& e) {
        for (std::size_t k = 0; k < copies.size(); ++k)
            if (e->named && e->named == array_of_copy(how.copies[k])->named)
                return convert(e->of, copies[k]);
        if (!e->called || !e->called->asks_about_launch() || e->operands.empty()) return e;
        // As if each were a group of its own.
        const auto dimension = static_cast<std::size_t>(e->operands[0]->number);
        const bool is_used = dimension < ids.size();
        if (e->called == fn::global_id || e->called == fn::group_id)
            return is_used ? convert(e->of, ids[dimension]) : zero(e->of);
        if (e->called == fn::global_size || e->called == fn::group_count)
            return is_used ? convert(e->of, sizes[dimension]) : integer(e->of, 1);
        return integer(e->of, e->called == fn::local_size);
    });
    return std::move(work_);
}

block worker_entry::clear_lanes(int lanes) const {
    block made;
    for (const reduction& each : how.reductions) {
        const expr nothing = place_of(new_temporary(partial_type(each.by), "nothing"));
        append(made, out.clear(each.by, nothing));
        append(made, lanes == 1
                         ? each.store(out.where, long_value(0), nothing)
                         : count("lane", long_value(0), long_value(lanes), [&](const expr& lane) {
                               return each.store(out.where, lane, nothing);
                           }));
    }
    return made;
}

expr worker_entry::merge_lanes(block& into, const reduction& each, int lanes) const {
    expr all = place_of(new_variable(each.name + "_all", partial_type(each.by)));
    append(into, each.load(out.where, all, long_value(0)));
    if (lanes == 1) return all;
    append(into, count("lane", long_value(1), long_value(lanes), [&](const expr& lane) {
               const expr part = place_of(new_temporary(all->of, "part"));
               block body = each.load(out.where, part, lane);
               append(body, out.merge(each.by, all, part));
               return body;
           }));
    return all;
}

block worker_entry::merge_pairs(const reduction& each, const expr& partials, const expr& size,
                                const expr& step, const expr& first, const expr& stride) const {
    const expr pair = binary(op::multiply, step, 2);
    return count("k", binary(op::multiply, first, pair), binary(op::subtract, size, step),
                 binary(op::multiply, stride, pair), [&](const expr& k) {
                     return out.merge(each.by, deref(pointer_add(partials, k)),
                                      deref(pointer_add(partials, binary(op::add, k, step))));
                 });
}

stmt worker_entry::deliver(const reduction& each, const expr& partial) const {
    const expr address = rewrite(each.address, [&](const expr& e) {
        const auto found = std::ranges::find(how.inputs, e->named);
        return found == how.inputs.end() ? e : out.inputs[found - how.inputs.begin()];
    });
    return out.deliver(each.by, deref(address), partial);
}

formula worker_entry::elements_of(const private_copy& copy) const {
    const metadata::parameter& array = kernel.description.parameters[copy.parameter];
    formula count = number(1);
    for (int axis = 0; axis < array.rank; ++axis) {
        const formula extent = passes::of_array("extent", array.name, axis);
        count = axis == 0 ? extent : passes::operation("*", {count, extent});
    }
    return count;
}

formula worker_entry::bytes_of(const private_copy& copy) const {
    const formula line = number(128);
    const formula size = number(kernel.sources[copy.parameter].of->size);
    return passes::operation(
        "*", {divided_up(passes::operation("*", {elements_of(copy), size}), line), line});
}

block worker_entry::for_scalars(
    const private_copy& copy, const expr& element,
    const std::function<block(const operation&, const expr&)>& body) const {
    const expr start = binary(op::multiply, element, kernel.sources[copy.parameter].of->size);
    block made;
    for (const private_copy::part& part : copy.parts) {
        const auto at = [&](const expr& offset) {
            return body(part.by, binary(op::add, start, offset));
        };
        append(made, part.at.low == part.at.high
                         ? at(long_value(part.at.low))
                         : count("offset", long_value(part.at.low), long_value(part.at.high + 1),
                                 long_value(part.at.stride), at));
    }
    return made;
}

worker_entry::loop_body worker_entry::clear_element(const private_copy& copy,
                                                    const expr& start) const {
    return [this, &copy, start](const expr& element) {
        return for_scalars(copy, element, [&](const operation& by, const expr& offset) {
            return out.clear(by, scalar_at(start, offset, by.of));
        });
    };
}

worker_entry::loop_body worker_entry::merge_element(const private_copy& copy, const expr& start,
                                                    bool is_atomic) const {
    return [this, &copy, start, is_atomic](const expr& element) {
        return for_scalars(copy, element, [&](const operation& by, const expr& offset) {
            block made;
            const expr part = define(made, "part", scalar_at(start, offset, by.of));
            made.push_back(
                out.deliver(by, scalar_at(array_of_copy(copy), offset, by.of), part, is_atomic));
            return made;
        });
    };
}

void worker_entry::finish(block body, formula workers) {
    function& root = *entry.code;
    append(root.body, std::move(body));
    passes::inline_calls(root, [&](const function& callee) {
        return std::ranges::any_of(how.reductions,
                                   [&](const reduction& each) { return each.by.own == &callee; });
    });
    for (function* code : callees_first(root)) {
        rewrite_nodes(code->body, [](const expr& e) {
            return e->called == fn::lane_in_tile ? zero(e->of) : e;
        });
        lower_exclusive_updates(*code);
    }
    std::vector<formula>& items = entry.description.geometry.items;
    items.assign(items.size(), number(1));
    items[0] = std::move(workers);
}

} // namespace cleat::sharing
