// The commands. Each returns its exit status, or throws.
#pragma once

#include "options.hpp"

namespace cleat::cli {

int translate_command(const options& given);
int inspect_command(const options& given);
int run_command(const options& given);
int check_command(const options& given);
int bench_command(const options& given);
int devices_command(const options& given);
int cache_command(const options& given);

} // namespace cleat::cli
