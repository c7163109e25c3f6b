#include "plan/footprint.hpp"

#include <algorithm>

namespace cleat::detail {
namespace {

window hull(const window& a, const window& b) {
    if (a.empty() || b.empty()) return a.empty() ? b : a;
    return {std::min(a.begin, b.begin), std::max(a.end, b.end)};
}

std::string name_of(const metadata::array_access& source) {
    return "'" + source.parameter + "' (" + metadata::to_string(source.where) + ")";
}

} // namespace

call_over_range part_of_call(const bound_call& whole, row_span rows) {
    call_over_range part(whole);
    part.geometry.offset[0] += rows.first;
    part.geometry.range[0] = rows.count;
    return part;
}

footprint::footprint(const signature& callee, const bound_call& call, std::size_t regions,
                     subscripts allowed)
    : call_(call), regions_(regions) {
    const metadata::kernel& kernel = callee.kernel();
    if (!kernel.accesses) return;
    const auto widened = [&](const metadata::expression& set) {
        return allowed == subscripts::stray ? metadata::with_stray_subscripts(set) : set;
    };
    for (const metadata::array_access& source : *kernel.accesses) {
        const auto parameter = static_cast<std::size_t>(find_parameter(kernel, source.parameter));
        const bound_argument& array = call.arguments[parameter];
        if (!array.needs_region()) continue;
        prepared_access& added = accesses_.emplace_back(prepared_access{
            &source, parameter, array.region, kernel.parameters[parameter].sharing});
        if (source.position) added.position.emplace(widened(*source.position), kernel);
        if (source.condition) added.condition.emplace(widened(*source.condition), kernel);
    }
}

window footprint::window_of(const prepared_access& each, row_span rows) const {
    const bound_argument& array = call_.arguments[each.parameter];
    const call_over_range part = part_of_call(call_, rows);
    if (each.condition && each.condition->evaluate(part) == metadata::interval{0, 0}) return {};
    metadata::wide_integer begin = array.low;
    metadata::wide_integer end = array.high;
    if (each.position) {
        const metadata::interval starts = each.position->evaluate(part);
        begin = std::max(begin, starts.low);
        end = std::min(end, starts.high + each.source->size);
        if (starts.empty() || begin >= end) return {};
        // Vector code may move the fields beside those that it needs.
        const std::int64_t size = array.element_size;
        begin -= (begin - array.low) % size;
        end += (array.high - end) % size;
    }
    return {static_cast<std::size_t>(array.byte_offset + begin),
            static_cast<std::size_t>(array.byte_offset + end)};
}

std::vector<region_use> footprint::of(row_span rows) const {
    std::vector<region_use> uses(regions_);
    for (const prepared_access& each : accesses_) {
        const window reached = window_of(each, rows);
        region_use& use = uses[each.region];
        use.touched = hull(use.touched, reached);
        if (each.source->writes) use.written = hull(use.written, reached);
    }
    return uses;
}

bool footprint::is_only_updated(std::size_t region, bool may_scatter) const {
    const auto has = [&](bool is_update) {
        return std::ranges::any_of(accesses_, [&](const prepared_access& each) {
            using enum metadata::sharing_kind;
            return each.region == region && (each.sharing == reduction ||
                                             (may_scatter && each.sharing == scatter)) == is_update;
        });
    };
    return has(true) && !has(false);
}

std::string footprint::conflict_between(row_span first, row_span second,
                                        const std::vector<bool>& share) const {
    const std::vector<region_use> before = of(first);
    const std::vector<region_use> after = of(second);
    for (std::size_t at = 0; at < before.size(); ++at) {
        if (share[at]) continue;
        if (before[at].written.overlaps(after[at].touched))
            return explain_conflict(at, first, second);
        if (after[at].written.overlaps(before[at].touched))
            return explain_conflict(at, second, first);
    }
    return {};
}

std::string footprint::explain_conflict(std::size_t region, row_span writers,
                                        row_span others) const {
    const metadata::array_access* last_write = nullptr;
    for (const prepared_access& write : accesses_) {
        if (write.region != region || !write.source->writes) continue;
        const window written = window_of(write, writers);
        if (written.overlaps(window_of(write, others)))
            return "different rows of the range may write to the same part of " +
                   name_of(*write.source);
        if (!written.empty()) last_write = write.source;
    }
    for (const prepared_access& write : accesses_) {
        if (write.region != region || !write.source->writes) continue;
        for (const prepared_access& other : accesses_)
            if (other.region == region &&
                window_of(write, writers).overlaps(window_of(other, others)))
                return "what some rows of the range write to " + name_of(*write.source) +
                       ", others may " + (other.source->writes ? "write" : "read") + " as " +
                       name_of(*other.source) +
                       (other.parameter == write.parameter ? "" : ", since the arguments overlap");
    }
    return "what some rows of the range write to " + (last_write ? name_of(*last_write) : "") +
           " lies in among what others use";
}

std::string footprint::widest_access(std::size_t region, row_span rows) const {
    // Of two that lie far apart, the one that strays from the rest comes last as a rule.
    const prepared_access* widest = nullptr;
    window covered;
    std::size_t most_added = 0;
    for (const prepared_access& each : accesses_) {
        if (each.region != region) continue;
        const window before = std::exchange(covered, hull(covered, window_of(each, rows)));
        if (widest && covered.size() - before.size() <= most_added) continue;
        most_added = covered.size() - before.size();
        widest = &each;
    }
    return widest ? name_of(*widest->source) : "an array";
}

std::vector<block> blocks_within(std::span<const block> blocks, std::size_t region, window wanted) {
    std::vector<block> parts;
    const auto add_row = [&](std::size_t begin, std::size_t width) {
        const std::size_t end = std::min(begin + width, wanted.end);
        begin = std::max(begin, wanted.begin);
        if (begin < end) parts.push_back({region, begin, end - begin});
    };
    for (const block& whole : blocks) {
        if (whole.region != region) continue;
        if (whole.rows == 1) {
            add_row(whole.offset, whole.width);
            continue;
        }
        const auto rows_before = [&](std::size_t limit, std::size_t reach) {
            return limit < whole.offset + reach
                       ? 0
                       : std::min((limit - whole.offset - reach) / whole.pitch + 1, whole.rows);
        };
        // The rows that lie wholly inside, and one that is cut on either side of them.
        const std::size_t first = rows_before(wanted.begin, 1);
        const std::size_t end = rows_before(wanted.end, whole.width);
        if (first > 0) add_row(whole.offset + (first - 1) * whole.pitch, whole.width);
        if (first < end)
            parts.push_back({region, whole.offset + first * whole.pitch, whole.width, end - first,
                             whole.pitch});
        if (first <= end && end < whole.rows)
            add_row(whole.offset + end * whole.pitch, whole.width);
    }
    return parts;
}

} // namespace cleat::detail
