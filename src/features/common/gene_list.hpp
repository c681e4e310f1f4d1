#pragma once

#include <string>
#include <vector>

#include "base/table/input_file.hpp"

namespace tutti {

/// The column of symbols, or else the first, in upper case.
std::vector<std::string> read_gene_list(const InputFile& file);

}  // namespace tutti
