#pragma once

#include <string>

#include "knowledge/statement.hpp"

// Statements as a BioRECIPE interaction list, in CSV.
namespace tutti {

/// With its line end.
std::string interaction_list_header();

/// A row for each edge from a statement's subject; the sign is left empty where it has none, as for
/// a phosphorylation. Nothing for a statement without a subject, or one that is denied.
std::string interaction_rows(const Statement& statement);

}  // namespace tutti
