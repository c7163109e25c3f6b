// The lambdas and local classes that the added code must tell apart. They have no names, so each
// gets a type of <cleat/detail/closure.hpp> that says where it is written and in which instance.
#pragma once

#include "offload/contexts.hpp"
#include "offload/source_editor.hpp"

#include <deque>

namespace cleat::offload {

class site_table {
public:
    explicit site_table(source_editor& editor) : editor_(editor) {}

    struct instance {
        int number = 0;
        /// A lambda that hands its captures over.
        bool is_wrapped = false;
        context in;
    };

    /// The answer may change until all instances and captures are known.
    instance identify(const clang::CXXRecordDecl& record);
    bool is_known(const clang::CXXRecordDecl& record) const;
    /// Whether any of those was new since this was last asked.
    bool has_grown() { return std::exchange(has_grown_, false); }

    /// An expression for what `lambda`, an object of that class, captures. `named` is null for
    /// `*this`.
    std::string capture(const std::string& lambda, const clang::CXXRecordDecl& closure,
                        const clang::ValueDecl* named);

    /// Lets the added code name the private members of a class.
    void befriend(const clang::CXXRecordDecl& record);

    /// Makes the edits for all that has been identified.
    void rewrite();

private:
    struct site {
        std::vector<const clang::CXXRecordDecl*> instances;
        /// As arguments of refer().
        std::vector<std::string> captures;
    };

    site& site_of(const clang::CXXRecordDecl& record);
    static context common_context(const site& at, const clang::CXXRecordDecl& record);
    void rewrite_lambda(const site& at, const std::string& identity);

    source_editor& editor_;
    std::map<clang::SourceLocation, std::size_t> numbers_;
    std::deque<site> sites_;
    bool has_grown_ = false;
};

} // namespace cleat::offload
