#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "base/table/input_file.hpp"
#include "features/mutex/exclusive_groups.hpp"

// Tables whose rows and columns are the user's genes and samples. What is passed over in them is
// added to `warnings`.
namespace tutti {

/// A row for each gene and a column for each sample.
discovery::Alterations read_alterations(const InputFile& file, std::vector<std::string>& warnings);

/// From rows of a sample and its tissue: a number for each of `samples`.
std::vector<std::uint32_t> read_tissues(const InputFile& file,
                                        const std::vector<std::string>& samples,
                                        std::vector<std::string>& warnings);

}  // namespace tutti
