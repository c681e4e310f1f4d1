#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/table/input_file.hpp"
#include "knowledge/ontology.hpp"
#include "knowledge/statement.hpp"

// Files of statements in any format, of any size. They are first cut into blocks, which is quick,
// so that the blocks can be parsed on any thread or rank.
namespace tutti {

enum class StatementFormat : std::uint8_t {
    json_lines,  ///< INDRA statements, one on each line
    json,        ///< INDRA statements in any other layout, or Reach's FRIES
    signor,
    signor_complexes,
    trrust,
    biogrid,
    sif,
    event_list,  ///< BioRECIPE and its kin; always a whole file
};

/// Whole records of one file.
struct StatementBlock {
    StatementFormat format = StatementFormat::json_lines;
    std::string file{};
    std::size_t first_line = 1;
    std::string text{};
    /// The header row, for a later block of a table; the table of complexes, for SIGNOR.
    std::string preamble{};
    std::string encoding{};            ///< the code page of a table's text, unless that is UTF-8
    std::vector<std::string> notes{};  ///< of what cutting the file left out

    void fields(auto&& visit) { visit(format, file, first_line, text, preamble, encoding, notes); }
};

/// Where records end up, in the order of their file.
struct StatementSink {
    std::function<void(Statement&&, std::size_t line)> take;
    std::function<void(std::size_t line, std::string reason)> reject;
    std::shared_ptr<InputNotes> notes{};
};

/// The ontology gives ids to the names in tables. A file that cannot be read at all throws.
void parse_block(const StatementBlock& block, const Ontology& ontology, const StatementSink& sink);

/// Paths that must be cut together, such as the three files of a FRIES article; as a rule, one.
using FileGroup = std::vector<std::string>;

/// Also leaves out read-me files and licences.
std::vector<FileGroup> group_statement_files(std::span<const std::filesystem::path> files);

using BlockSink = std::function<void(StatementBlock&&)>;

/// The format follows from the contents. Compression is undone, and archives are walked through.
/// The `encoding` holds for tables without a byte-order mark; JSON is always Unicode.
void cut_into_blocks(const FileGroup& files, const BlockSink& sink,
                     const std::string& encoding = {});

/// Whether a file is uncompressed JSON Lines, and so can be entered anywhere.
bool is_plain_json_lines(const std::filesystem::path& path);
/// The lines that start in a range of its bytes. They are numbered from 1.
StatementBlock lines_between(const std::string& path, std::uint64_t begin, std::uint64_t end);

/// The number of line ends.
std::size_t count_lines(std::string_view text);

/// A record that is no statement that we know.
struct Rejection {
    std::string file;
    std::size_t line = 0;
    std::string reason{};

    void fields(auto&& visit) { visit(file, line, reason); }
};

}  // namespace tutti
