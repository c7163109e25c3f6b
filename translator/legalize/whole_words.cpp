#include "legalize/whole_words.hpp"

#include "ir/layout.hpp"
#include "ir/walk.hpp"

namespace cleat::passes {
namespace {

using namespace ir;

constexpr std::int64_t word_size = 4;

expr in_whole_words(const variable_node& original) {
    type_node* record = new_record(original.name + "_words");
    record->alignment = word_size;
    append_field(*record, "value", original.of);
    const variable padded = new_variable(original.name, record);
    padded->kept = storage::group;
    return member(place_of(padded), record->fields[0]);
}

} // namespace

bool pad_for_narrow_atomics(function& root) {
    const std::vector<function*> functions = callees_first(root);
    if (std::ranges::none_of(functions, [](const function* code) {
            return any_statement(code->body, is_narrow_atomic);
        }))
        return false;
    std::unordered_map<variable, expr> places;
    for (function* code : functions)
        rewrite_nodes(code->body, [&](const expr& e) {
            if (!e->named || e->named->kept != storage::group || e->of->alignment >= word_size)
                return e;
            expr& place = places[e->named];
            return place ? place : place = in_whole_words(*e->named);
        });
    return true;
}

} // namespace cleat::passes
