#pragma once

#include <string>
#include <vector>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "knowledge/io/indra_json.hpp"
#include "support/files.hpp"

namespace tutti::testing {

/// Each statement of a statements.jsonl, in words.
inline std::vector<std::string> described_at(const fs::path& file) {
    const auto lines = file_at(file).bytes;
    return mapped(split(lines, "\n"),
                  [](std::string_view line) { return describe(parse_statement(line)); });
}

}  // namespace tutti::testing
