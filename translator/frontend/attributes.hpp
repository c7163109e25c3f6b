// The [[cleat::...]] attributes. Each becomes an AnnotateAttr, which templates carry along.
#pragma once

namespace clang {
class Preprocessor;
}

namespace cleat::frontend {

/// Makes a misspelt attribute, or one with arguments, an error. Clang alone would ignore them.
void watch_attribute_spellings(clang::Preprocessor& preprocessor);

} // namespace cleat::frontend
