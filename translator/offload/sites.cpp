#include "offload/sites.hpp"

namespace cleat::offload {
namespace {

/// The brace that ends a class's definition, in the template if it is an instance.
clang::SourceLocation closing_brace(const clang::CXXRecordDecl& record) {
    const clang::CXXRecordDecl* pattern = record.getTemplateInstantiationPattern();
    return (pattern ? pattern : record.getDefinition())->getBraceRange().getEnd();
}

clang::SourceLocation token_of(const clang::CXXRecordDecl& record) {
    return record.isLambda() ? record.getLocation() : closing_brace(record);
}

std::string list_item(std::size_t position) {
    std::string path;
    while (position-- > 0) path += ".rest";
    return path + ".first";
}

} // namespace

site_table::site& site_table::site_of(const clang::CXXRecordDecl& record) {
    const auto [known, is_new] =
        numbers_.emplace(editor_.written_at(token_of(record)), sites_.size());
    site& found = is_new ? sites_.emplace_back() : sites_[known->second];
    if (!llvm::is_contained(found.instances, &record)) {
        found.instances.push_back(&record);
        has_grown_ = true;
    }
    return found;
}

bool site_table::is_known(const clang::CXXRecordDecl& record) const {
    return numbers_.contains(editor_.written_at(token_of(record)));
}

// One text must serve all the instances.
context site_table::common_context(const site& at, const clang::CXXRecordDecl& record) {
    const bool has_twins = llvm::any_of(
        at.instances, [&](const auto* other) { return token_of(*other) != token_of(record); });
    const context own = context_of(record, has_twins);
    const auto find_in = [](const context& where, const context_item& wanted) {
        return std::ranges::find(where.items, wanted.written, &context_item::written);
    };
    context common = context_of(*at.instances.front(), has_twins);
    common.is_complete = own.is_complete;
    for (const clang::CXXRecordDecl* each : at.instances) {
        const context other = context_of(*each, has_twins);
        std::erase_if(common.items,
                      [&](const auto& item) { return find_in(other, item) == other.items.end(); });
    }
    for (context_item& item : common.items) item = *find_in(own, item);
    if (common.items.size() < own.items.size()) common.is_complete = false;
    return common;
}

site_table::instance site_table::identify(const clang::CXXRecordDecl& record) {
    const site& at = site_of(record);
    return {static_cast<int>(numbers_.at(editor_.written_at(token_of(record)))),
            !at.captures.empty(), common_context(at, record)};
}

std::string site_table::capture(const std::string& lambda, const clang::CXXRecordDecl& closure,
                                const clang::ValueDecl* named) {
    const std::vector pack = named ? pack_of(*named) : std::vector<const clang::ValueDecl*>();
    const std::string written =
        named ? named->getNameAsString() + (pack.empty() ? "" : "...") : "*this";
    std::vector<std::string>& captures = site_of(closure).captures;
    const auto position =
        static_cast<std::size_t>(llvm::find(captures, written) - captures.begin());
    if (position == captures.size()) {
        captures.push_back(written);
        has_grown_ = true;
    }
    return "captures_of(" + lambda + ")" + list_item(position) +
           list_item(llvm::find(pack, named) - pack.begin());
}

void site_table::befriend(const clang::CXXRecordDecl& record) {
    editor_.insert_before(closing_brace(record), "friend struct " + in_sites + "access;");
}

void site_table::rewrite_lambda(const site& at, const std::string& identity) {
    const clang::CXXRecordDecl& closure = *at.instances.front();
    const clang::CXXMethodDecl& call = *closure.getLambdaCallOperator();
    editor_.insert_before(closure.getLocation(),
                          "(" + in_sites + (at.captures.empty() ? "tagging<" : "wrapping<") +
                              identity + ">{})->*");
    if (at.captures.empty()) return;

    const bool has_one_signature =
        !closure.isGenericLambda() && !call.isVariadic() &&
        llvm::none_of(call.parameters(), [](const auto* each) { return each->hasDefaultArg(); });
    const bool is_mutable = call.isImplicitObjectMemberFunction() && !call.isConst();
    editor_.insert_after(editor_.closing_bracket(closure.getLocation()),
                         "(" + in_sites + "opening<" + (has_one_signature ? "true" : "false") +
                             ">)" + (is_mutable ? " mutable" : "") + " { return [&]");
    // After the body, so that the captures keep the order of their first uses.
    std::vector<std::string> references;
    references.reserve(at.captures.size());
    for (const std::string& name : at.captures)
        references.push_back(in_sites + "refer(" + name + ")");
    editor_.insert_after(call.getBody()->getEndLoc(),
                         "->*" + in_sites + "group(" + llvm::join(references, ", ") + "); }");
}

void site_table::rewrite() {
    for (const site& at : sites_) {
        const clang::CXXRecordDecl& record = *at.instances.front();
        const instance first = identify(record);
        std::string identity =
            in_sites + "site<CLEAT_OFFLOADED_FILE, " + std::to_string(first.number);
        for (const context_item& item : first.in.items) identity += ", " + item.written;
        identity += ">";
        if (record.isLambda())
            rewrite_lambda(at, identity);
        else
            editor_.insert_before(closing_brace(record),
                                  "public: using cleat_site [[maybe_unused]] = decltype((" +
                                      identity + "{}));");
    }
}

} // namespace cleat::offload
