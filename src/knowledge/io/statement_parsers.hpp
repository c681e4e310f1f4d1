#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "knowledge/io/statement_file.hpp"
#include "tutti/error.hpp"

namespace tutti {

using BlockParser = void(const StatementBlock& block, const Ontology& ontology,
                         const StatementSink& sink);

BlockParser parse_json_records;
BlockParser parse_signor;
BlockParser parse_signor_complexes;
BlockParser parse_trrust;
BlockParser parse_biogrid;
BlockParser parse_sif;
BlockParser parse_event_list;

/// Text of a block, as a file that is decoded and reported on as the user asked.
inline InputFile as_file(const StatementBlock& block, std::string text, const StatementSink& sink) {
    return {block.file, std::move(text), block.encoding, sink.notes};
}

/// Whether a word is one of the relations of a SIF file, be it one that makes a statement or not.
bool is_sif_relation(std::string_view word);

/// Whether a line is a row of SIGNOR's web service, which sends no header.
bool is_signor_row(std::string_view line);

bool is_sif_header(std::string_view line);

/// The next JSON value in a list of them, from `from` on, past commas and the list's brackets.
struct JsonSpan {
    std::size_t begin;
    std::size_t end;
    bool is_whole;
};
std::optional<JsonSpan> next_json_record(std::string_view text, std::size_t from);

/// Hands on the statements that `make` returns, or its complaint.
template <class Make>
void deliver(const StatementSink& sink, std::size_t line, const Make& make) {
    std::vector<Statement> statements;
    try {
        statements = make();
    } catch (const InputError& error) {
        return sink.reject(line, error.what());
    }
    for (auto& statement : statements) sink.take(std::move(statement), line);
}

/// An agent with all the ids that those given lead to, under its standard name.
inline Agent standard_agent(std::string_view name, References references,
                            const Ontology& ontology) {
    Agent agent{std::string(name), std::move(references)};
    ontology.standardize(agent.references);
    ontology.rename(agent);
    return agent;
}

}  // namespace tutti
