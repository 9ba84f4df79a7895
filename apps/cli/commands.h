#pragma once

#include <vector>

#include "command.h"

// A subcommand is one file with one function that returns a Command. It is declared here and listed
// in main.cpp.

namespace whorl::cli {

Command render_command();
Command batch_command();
Command check_command();
Command effects_command();
Command new_command();
Command convert_command();
Command probe_command();
Command compare_command();
Command bench_command();
Command studio_command();
/// These two describe `commands`, which must outlive them.
Command completions_command(const std::vector<Command>& commands);
Command manual_command(const std::vector<Command>& commands);

}  // namespace whorl::cli
