#pragma once

#include <cstddef>
#include <vector>

#include "base/table/input_file.hpp"
#include "features/read/reader/syntax.hpp"

namespace tutti::reading {

/// Sentences drawn from a file like signalling.txt, which explains its notation.
std::vector<Tree> made_up_trees(const InputFile& phrases, std::size_t count);

}  // namespace tutti::reading
