// The OpenCL kernel function around a work-item's code: its arguments, indices and range test.
#pragma once

#include "analysis/points_to.hpp"
#include "describe/formulas.hpp"
#include "ir/kernel.hpp"

#include <set>

namespace cleat::passes {

/// An entry under construction. Its arguments are added as they are asked for.
class entry_builder {
public:
    entry_builder(ir::program& program, std::size_t number, metadata::variant variant);

    /// What the launch gives for each input of the item function, with the index left null.
    std::vector<ir::expr> array_and_value_inputs();
    /// A long that the host computes.
    ir::expr integer_argument(const std::string& name, formula value);
    /// A named variable of the entry.
    ir::expr define(const std::string& name, const ir::expr& value);
    /// One of OpenCL's work-item functions, as a long.
    static ir::expr work_item(ir::builtin_id called, int dimension);

    /// Whether this whole group lies in [first, end), with `size` points for each work-item. The
    /// answer is the same across the group, so a CPU driver tests it once.
    static ir::expr is_group_inside(int dimension, const ir::expr& first, const ir::expr& end,
                                    std::int64_t size = 1);

    void emit(ir::stmt s) { made.code->body.push_back(std::move(s)); }
    ir::expr add_argument(const std::string& name, ir::type of, metadata::argument described);

    /// A bool that the driver knows, which can be true only in a launch where `value` is 0.
    ir::expr known_to_be_zero(const std::string& name, formula value);
    /// An argument for a byte offset or for the start of the range.
    ir::expr offset_argument(const std::string& name, formula value);

    const ir::kernel& kernel;
    ir::entry made;
    /// Where this holds, every offset is 0.
    ir::expr has_no_offsets = ir::boolean(false);
    /// The inputs that are worth compiling in when they are small.
    std::set<std::size_t> small_inputs;

private:
    ir::expr value_input(std::size_t number, ir::type of);
    ir::expr data_input(std::size_t number, ir::type of);
    std::string add_macro(const std::string& name, formula value,
                          std::optional<std::int64_t> at_most);
    void specialize(const ir::expr& target, const std::string& name, formula value,
                    std::optional<std::int64_t> at_most = {});
};

/// Fills the failure buffer if `failure`, from lower_traps, is set and no other work-item has
/// claimed it. No one waits for anyone.
ir::stmt report_failure(const ir::location& where, const ir::variable& failure,
                        const ir::expr& buffer, const std::vector<ir::expr>& index);

/// The entry that runs `item` once for each point of the range. `failure` is from lower_traps.
/// Unless it `is_padded`, there are exactly as many work-items as points.
ir::entry make_entry(ir::program& program, std::size_t number, metadata::variant variant,
                     ir::function& item, const ir::variable& failure, bool is_padded = true);

/// CPU drivers keep a whole group's private arrays on one thread's stack, so an indexed kernel with
/// large ones prefers small groups.
void fit_group_to_stack(metadata::variant& described);

/// Drops the integer arguments that nothing reads, and moves the values into one buffer if they
/// would pass the 1,024 bytes that every device takes.
void fit_arguments(ir::entry& entry);

/// The parameters that point to buffers and local memory.
analysis::array_parameters arrays_of(const ir::entry& entry);

} // namespace cleat::passes
