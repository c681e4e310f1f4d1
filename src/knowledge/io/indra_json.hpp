#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "knowledge/statement.hpp"

// Statements as INDRA's JSON. Files of them are read through statement_file.hpp.
namespace tutti {

/// One line of JSON Lines with its line end, and with INDRA's hashes. All text must be UTF-8.
std::string indra_json_line(const Statement& statement);

/// Throw an InputError that says what is wrong.
Statement parse_statement(std::string_view json);
Agent parse_agent(std::string_view json);
Evidence parse_evidence(std::string_view json);

/// The members of an object from text to agent, each agent checked.
std::vector<JsonMember> agents_by_text(std::string_view json);

// An assembly writes each piece once, and joins the pieces of duplicates.

/// The type, the agents and the other fields, as an object.
std::string mechanism_json(const Statement& statement);
std::string evidence_json(const Evidence& evidence);
/// A JSON string.
std::string json_text(std::string_view text);

/// Notes in each mention the words and ids of its statement's agents, and the statement's id, which
/// merging would lose. What an earlier assembly noted is kept.
void note_origins(Statement& statement);

/// What an assembly has found out about a statement.
struct AssemblyNotes {
    std::string id;
    std::int64_t hash = 0;
    double belief = 0;
    std::string belief_model{};
    std::vector<std::string> more_specific{};  ///< ids
    std::vector<std::string> less_specific{};

    void fields(auto&& visit) {
        visit(id, hash, belief, belief_model, more_specific, less_specific);
    }
};

void append_json_line(std::string& out, std::string_view mechanism,
                      std::span<const std::string_view> evidence, const AssemblyNotes& notes);

}  // namespace tutti
