#pragma once

#include <string>

#include "base/table/input_file.hpp"
#include "features/read/reader/syntax.hpp"

namespace tutti::reading {

struct SyntaxFiles {
    std::string tags;
    ParserFiles parser;
};

/// Trains on a CoNLL-U file less every tenth paper, and prints the scores on those papers.
SyntaxFiles train_syntax(const InputFile& treebank, const std::vector<Tree>& made_up);

}  // namespace tutti::reading
