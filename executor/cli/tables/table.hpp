// Tables of text: CSV, TSV, and columns aligned with spaces. docs/cli.md states the rules.
#pragma once

#include "cli/data/request.hpp"

namespace cleat::cli {

array read_table(const blob& file, const read_request& request);
void write_table(const array& data, char separator, const destination& out);
void check_table(const element_type& type, const shape& extents);
updater prepare_table_update(const blob& file, const read_request& request, const array& data);

} // namespace cleat::cli
