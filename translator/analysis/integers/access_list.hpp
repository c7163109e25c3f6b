// Collects a kernel's accesses, and says the same in as few as it can.
#pragma once

#include "analysis/integers/path_facts.hpp"
#include "analysis/kernel_inputs.hpp"

namespace cleat::analysis {

struct memory_access {
    targets objects;
    bool writes = false;
    std::int64_t size = 0;
    ir::location where;
};

class access_list {
public:
    access_list(const kernel_inputs& flat, const points_to& pointers)
        : flat_(flat), pointers_(pointers) {}

    void add(const memory_access& made, symbol_table& symbols, symbolic position,
             std::span<const symbolic> path);
    void add_anywhere(const memory_access& made);

    std::vector<metadata::array_access> take() &&;

private:
    std::vector<const metadata::parameter*> arrays_among(const targets& objects) const;
    void insert(const metadata::parameter& array, metadata::array_access added);

    const kernel_inputs& flat_;
    const points_to& pointers_;
    std::vector<metadata::array_access> accesses_;
    /// The arrays in which some position moves with the leading index.
    std::set<std::string> followed_;
};

} // namespace cleat::analysis
