#pragma once

#include <string>

#include "features/read/reader/syntax.hpp"
#include "base/table/input_file.hpp"

namespace tutti::reading {

struct SyntaxFiles {
    std::string tags;
    ParserFiles parser;
};

/// Trains on a CoNLL-U file less every tenth paper, and prints the scores on those papers.
SyntaxFiles train_syntax(const InputFile& treebank, const std::vector<Tree>& made_up);

}  // namespace tutti::reading
