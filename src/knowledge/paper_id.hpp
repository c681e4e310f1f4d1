#pragma once

#include <string>
#include <string_view>

#include "knowledge/statement.hpp"

// A paper has one id, however people and programs spell it.
namespace tutti {

/// PMID 123 for "123", "PMID: 123" or its PubMed address, and likewise a PMCID or a DOI. Any other
/// text is the name of a FILE.
Reference paper_reference(std::string_view written);

/// The same for the name of a file, where "2019" is no PMID but the FILE "file 2019".
Reference paper_named(std::string_view file_stem);

/// Gives the ids of a mention's paper their usual spelling.
void standardize_paper(Evidence& evidence);

}  // namespace tutti
