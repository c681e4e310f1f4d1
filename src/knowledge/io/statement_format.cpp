#include "knowledge/io/statement_format.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <map>

#include "base/core/name_key.hpp"
#include "base/core/text.hpp"
#include "base/table/input_stream.hpp"
#include "knowledge/io/statement_parsers.hpp"

namespace tutti {
namespace {

namespace fs = std::filesystem;
using enum StatementFormat;

/// Pretty printing breaks the first line after its brace, and JSON Lines starts the next with one.
StatementFormat layout_of_json(std::string_view head) {
    const auto first = trim(head.substr(0, head.find('\n')));
    return head.starts_with('{') && first.size() > 2 && !first.ends_with(',') &&
                   !first.ends_with('[') && !first.ends_with('{') &&
                   first.find("}{") == std::string_view::npos
               ? json_lines
               : json;
}

/// For the formats that have no header, by what most of the first lines hold.
std::optional<StatementFormat> format_by_rows(std::string_view head) {
    std::size_t lines = 0;
    std::size_t regulations = 0;
    std::size_t relations = 0;
    for (const auto line : split(head, "\r\n")) {
        const bool has_tabs = line.find('\t') != std::string_view::npos;
        const auto cells = split(line, has_tabs ? "\t\"" : ",; \"");
        if (cells.size() < 3 || line.starts_with('#')) continue;
        ++lines;
        if (is_one_of(cells[2], {"activation", "repression", "unknown"})) ++regulations;
        if (is_sif_relation(cells[1])) ++relations;
    }
    if (std::max(regulations, relations) * 2 < std::max<std::size_t>(lines, 1)) return std::nullopt;
    return regulations > relations ? trrust : sif;
}

bool is_signor(const fs::path& path) {
    if (format_ending(path).starts_with(".json") || !fs::is_regular_file(path)) return false;
    if (format_ending(path) == ".xlsx") {
        return name_key(path.filename().string()).find("SIGNOR") != std::string::npos;
    }
    InputStream stream(path);
    std::string head;
    if (stream.next_member()) stream.read(head, head_bytes);
    const auto format = format_of(path, head);
    return format == signor || format == signor_complexes;
}

struct TableStart {
    std::string_view first_line;
    std::string words;  ///< its letters and digits, in capitals

    bool has(std::string_view word) const { return words.find(word) != std::string::npos; }
};

bool starts_signor(const TableStart& start) {
    return (start.has("ENTITYA") && start.has("ENTITYB")) || is_signor_row(start.first_line);
}

bool starts_signor_complexes(const TableStart& start) {
    return start.has("SIGNORID") && start.has("LISTOFENTITIES") && !start.has("ENTITYA");
}

bool starts_biogrid(const TableStart& start) {
    return start.has("BIOGRIDINTERACTIONID");
}

bool starts_sif(const TableStart& start) {
    const auto cells = split(start.first_line, "\t");
    return (is_sif_header(start.first_line) && start.words.starts_with("PARTICIPANTA")) ||
           (cells.size() > 2 && cells[1].size() > 2 && is_sif_relation(cells[1]));
}

struct StatementReader {
    StatementFormat format;
    BlockParser* parse;
    /// For a table that can be told by its first line.
    bool (*recognises)(const TableStart&) = nullptr;
};

/// The one list of statement formats. The first that recognises a table reads it.
constexpr auto statement_readers = std::to_array<StatementReader>({
    {json_lines, parse_json_records},
    {json, parse_json_records},
    {signor_complexes, parse_signor_complexes, starts_signor_complexes},
    {biogrid, parse_biogrid, starts_biogrid},
    {signor, parse_signor, starts_signor},
    {sif, parse_sif, starts_sif},
    {trrust, parse_trrust},
    {event_list, parse_event_list},
});

}  // namespace

StatementFormat format_of(const std::string& name, std::string_view text) {
    const auto head = trim(text.substr(0, head_bytes));
    const auto ending = format_ending(name);
    // JSON is told without the cost of the other clues, since it comes in very many files.
    if (head.starts_with('{') || head.starts_with('[') || ending.starts_with(".json")) {
        return ending == ".jsonl" && !head.starts_with('[') ? json_lines : layout_of_json(head);
    }
    if (ending == ".sif") return sif;
    const TableStart start{head.substr(0, head.find('\n')),
                           name_key(head.substr(0, head_bytes / 4))};
    if (start.has("ISSTIMULATION") && start.has("ISINHIBITION") && !start.has("REGULATOR")) {
        throw InputError({name},
                         "is a table of OmniPath, which is not read yet; save it with the columns "
                         "Regulator, Regulated and Sign (positive or negative)");
    }
    for (const auto& reader : statement_readers) {
        if (reader.recognises != nullptr && reader.recognises(start)) return reader.format;
    }
    if (start.has("REGULATOR")) return event_list;
    const auto is_signor_effect = [](std::string_view line) {
        return is_signor_row(line) && line.find("-regulates") != std::string_view::npos;
    };
    if (std::ranges::any_of(lines_of(head), is_signor_effect)) {
        throw InputError({name},
                         "has rows of SIGNOR, but neither its header nor such a row comes first; "
                         "remove what stands above them");
    }
    return format_by_rows(head).value_or(event_list);
}

std::optional<std::pair<std::string, std::string_view>> fries_name(const std::string& name) {
    for (const auto part : fries_parts) {
        const auto at = name.rfind(fmt::format(".{}.json", part));
        if (at != std::string::npos && name.find('/', at) == std::string::npos) {
            return std::pair(name.substr(0, at), part);
        }
    }
    return std::nullopt;
}

bool is_about_the_data(const fs::path& path) {
    const auto name = lower_case(path.filename().string());
    return is_litter(path) || name.starts_with("readme") || name.starts_with("license") ||
           name.ends_with(".md");
}

std::string header_of(const StatementBlock& block) {
    if (block.format != biogrid && block.format != sif) return {};
    for (const auto line : lines_of(std::string_view(block.text).substr(0, head_bytes))) {
        if (block.format == sif ? is_sif_header(line)
                                : name_key(line).starts_with("BIOGRIDINTERACTIONID")) {
            return std::string(line) + '\n';
        }
    }
    return {};
}

bool must_be_decoded(std::string_view head) {
    const bool ends_bare = head.find('\n') == std::string_view::npos &&
                           trim(head).find('\r') != std::string_view::npos;
    return ends_bare || head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF");
}

std::vector<FileGroup> group_statement_files(std::span<const fs::path> files) {
    std::vector<FileGroup> groups;
    std::map<std::string, std::size_t> group_of;
    for (const auto& file : files) {
        if (is_about_the_data(file)) continue;
        std::string shared;
        if (const auto fries = fries_name(file)) shared = fries->first;
        if (files.size() > 1 && is_signor(file)) shared = "SIGNOR";
        const auto group = shared.empty()
                               ? groups.size()
                               : group_of.try_emplace(shared, groups.size()).first->second;
        if (group == groups.size()) groups.emplace_back();
        groups[group].push_back(file);
    }
    return groups;
}

bool is_plain_json_lines(const fs::path& path) {
    if (!fs::is_regular_file(path) || fries_name(path)) return false;
    std::string head(head_bytes, '\0');
    head.resize(std::ifstream(path, std::ios::binary).read(head.data(), head_bytes).gcount());
    return head.starts_with("{\"") && !must_be_decoded(head) && format_of(path, head) == json_lines;
}

void parse_block(const StatementBlock& block, const Ontology& ontology, const StatementSink& sink) {
    if (sink.notes) {
        for (const auto& note : block.notes) sink.notes->add(note);
    }
    std::ranges::find(statement_readers, block.format, &StatementReader::format)
        ->parse(block, ontology, sink);
}

}  // namespace tutti
