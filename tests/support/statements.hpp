#pragma once

#include <cstddef>
#include <string>

#include "support/files.hpp"

namespace tutti::testing {

/// Raw statements with the shape of the INDRA paper's corpus: about 1 KB each, 7.4 to a unique one,
/// mentions by a power law, hubs among 20,000 genes, and families, sites and states to refine.
/// Writes `statements.jsonl` and `resources/` in a folder.
void generate_corpus(const fs::path& folder, std::size_t statements);

/// A line of JSON for a statement between two agents, each a name or an object. `evidence` is the
/// contents of the list.
std::string statement_line(
    const std::string& type, const std::string& subject, const std::string& object,
    const std::string& evidence = R"({"source_api":"reach","text":"A sentence."})");

}  // namespace tutti::testing
