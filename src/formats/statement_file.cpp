#include "tutti/formats/statement_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <map>

#include "formats/statement_parsers.hpp"
#include "tutti/core/collections.hpp"
#include "tutti/core/name_key.hpp"
#include "tutti/core/text.hpp"
#include "tutti/table/delimited.hpp"
#include "tutti/table/input_stream.hpp"
#include "tutti/table/workbook.hpp"

namespace tutti {
namespace {

namespace fs = std::filesystem;
using enum StatementFormat;

constexpr std::size_t block_bytes = 1U << 19U;
/// Enough of a file's start to tell its format.
constexpr std::size_t head_bytes = 1U << 14U;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
constexpr std::array<std::string_view, 3> fries_parts{"entities", "events", "sentences"};

/// Appends up to so many more bytes, and says how many it did.
using ReadMore = std::function<std::size_t(std::string&, std::size_t)>;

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

StatementFormat format_of(const std::string& name, std::string_view text) {
    const auto head = trim(text.substr(0, head_bytes));
    const auto ending = format_ending(name);
    if (head.starts_with('{') || head.starts_with('[') || ending.starts_with(".json")) {
        return ending == ".jsonl" && !head.starts_with('[') ? json_lines : layout_of_json(head);
    }
    if (ending == ".sif") return sif;
    const auto words = name_key(head.substr(0, head_bytes / 4));
    const auto has = [&](std::string_view word) { return words.find(word) != std::string::npos; };
    if (has("ENTITYA") && has("ENTITYB")) return signor;
    if (has("SIGNORID") && has("LISTOFENTITIES")) return signor_complexes;
    if (has("BIOGRIDINTERACTIONID")) return biogrid;
    return has("REGULATOR") ? event_list : format_by_rows(head).value_or(event_list);
}

/// For "x.uaz.events.json", "x.uaz" and "events". Nothing for another kind of name.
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

/// The end of the last whole record; 0 if there is none.
std::size_t end_of_records(StatementFormat format, std::string_view text) {
    if (format != json) return text.rfind('\n') + 1;
    std::size_t end = 0;
    for (auto span = next_json_record(text, 0); span && span->is_whole;
         span = next_json_record(text, end)) {
        end = span->end;
    }
    return end;
}

class Cutter {
public:
    explicit Cutter(const BlockSink& sink) : sink_(sink) {}

    void add(const fs::path& path) {
        // A workbook is an archive too, which only a look at all its members can tell.
        constexpr std::uintmax_t small = 1U << 20U;
        std::error_code reported_on_reading;
        const auto size = fs::file_size(path, reported_on_reading);
        if (reported_on_reading || size < small ||
            is_one_of(format_ending(path), {".xlsx", ".ods"})) {
            if (size == 0 && format_ending(path) == ".jsonl") return;
            for (const auto& file : unpack(read_files(path).front())) add(file);
            return;
        }
        for (InputStream stream(path); stream.next_member();) {
            if (is_about_the_data(stream.member())) continue;
            if (is_one_of(fs::path(stream.member()).extension().string(),
                          {".gz", ".xz", ".bz2", ".zip", ".xlsx"})) {
                for (const auto& file : unpack(stream.rest())) add(file);
            } else {
                cut(stream.name(),
                    [&](std::string& text, std::size_t most) { return stream.read(text, most); });
            }
        }
    }

    void add(const InputFile& file, int layers_undone = 0) {
        if (is_about_the_data(file.name)) return;
        if (file.bytes.starts_with("\x1F\x8B")) {
            // Unpacking gives a damaged file back as it is, and a crafted one may hold itself.
            if (layers_undone == 3) {
                throw InputError({file.name},
                                 "is damaged, or compressed over and over; copy or save it again");
            }
            for (const auto& inner : unpack(file)) add(inner, layers_undone + 1);
            return;
        }
        std::string_view rest = file.bytes;
        std::string sheet_text;
        if (rest.starts_with("PK\3\4")) {
            const auto sheets = Workbook(file).sheets();
            for (const auto& row : sheets.at(0).rows) sheet_text += delimited_line(row, '\t');
            if (format_of(file.name, sheet_text) == event_list) {
                return sink_({event_list, file.name, 1, file.bytes});
            }
            rest = sheet_text;
        }
        cut(file.name, [&](std::string& text, std::size_t most) {
            const auto size = std::min(most, rest.size());
            text += rest.substr(0, size);
            rest.remove_prefix(size);
            return size;
        });
    }

    /// Hands on what had to wait for its companions.
    void finish() {
        while (!articles_.empty()) send_article(articles_.begin()->first);
        for (auto& block : signor_tables_) {
            block.preamble = signor_complexes_;
            sink_(std::move(block));
        }
    }

private:
    static void read_all(const std::string& name, std::string& text, const ReadMore& read) {
        if (read(text, max_input_bytes) == max_input_bytes) {
            throw InputError({name}, "is larger than 1 GiB; split it into parts");
        }
    }

    void cut(const std::string& name, const ReadMore& read) {
        std::string text;
        read(text, block_bytes);
        if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
            read_all(name, text, read);
            return add(InputFile{name, decode_text({name, text})});
        }
        if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
        const auto fries = fries_name(name);
        if (fries && std::string_view(text).substr(0, head_bytes).find("\"frame") !=
                         std::string_view::npos) {
            read_all(name, text, read);
            auto& article = articles_[fries->first];
            article[fries->second] = std::move(text);
            if (article.size() == fries_parts.size()) send_article(fries->first);
            return;
        }
        StatementBlock block{format_of(name, text), name, 1, std::move(text)};
        if (block.format != signor && block.format != signor_complexes &&
            block.format != event_list) {
            return cut_records(std::move(block), read);
        }
        read_all(name, block.text, read);
        if (block.format == signor_complexes) signor_complexes_ = block.text;
        block.format == signor ? signor_tables_.push_back(std::move(block))
                               : sink_(std::move(block));
    }

    void cut_records(StatementBlock block, const ReadMore& read) const {
        const auto header = block.format == biogrid ? header_row(block.text) : std::string();
        for (;;) {
            const auto end = end_of_records(block.format, block.text);
            if (end == 0 && block.text.size() > max_input_bytes) {
                throw InputError(place_of_line(block.file, block.first_line),
                                 "a record is larger than 1 GiB; write one statement on each line");
            }
            if (end == 0) {
                // Doubling keeps the time for one long record in step with its length.
                if (read(block.text, std::max(block.text.size(), block_bytes)) == 0) break;
                continue;
            }
            StatementBlock next{block.format, block.file, block.first_line, {}, header};
            next.text.reserve(block.text.size() - end + block_bytes);
            next.text.append(block.text, end);
            if (read(next.text, block_bytes) == 0) break;
            block.text.resize(end);
            next.first_line += count_lines(block.text);
            sink_(std::exchange(block, std::move(next)));
        }
        sink_(std::move(block));
    }

    static std::string header_row(std::string_view text) {
        for (const auto line : lines_of(text.substr(0, head_bytes))) {
            if (name_key(line).starts_with("BIOGRIDINTERACTIONID")) return std::string(line) + '\n';
        }
        return {};
    }

    void send_article(std::string stem) {
        const auto parts = std::move(articles_.extract(stem).mapped());
        for (const auto* needed : {"entities", "events"}) {
            if (parts.contains(needed)) continue;
            throw InputError({fmt::format("{}.{}.json", stem, needed)},
                             "is missing; give Reach's files for an article together");
        }
        std::string text;
        for (const auto& [part, contents] : parts) {
            text += fmt::format("{}\"{}\":{}", text.empty() ? '{' : ',', part, contents);
        }
        sink_({json, std::move(stem) + ".events.json", 1, text + '}'});
    }

    const BlockSink& sink_;
    std::map<std::string, std::map<std::string_view, std::string>> articles_;
    std::vector<StatementBlock> signor_tables_;
    std::string signor_complexes_;
};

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

/// The end of the string that opens at `quote`, or of the text.
std::size_t closing_quote(std::string_view text, std::size_t quote) {
    for (auto at = text.find('"', quote + 1); at != std::string_view::npos;
         at = text.find('"', at + 1)) {
        if ((at - 1 - text.find_last_not_of('\\', at - 1)) % 2 == 0) return at;
    }
    return text.size();
}

}  // namespace

std::size_t count_lines(std::string_view text) {
    std::size_t lines = 0;
    for (auto at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
        ++lines;
    }
    return lines;
}

std::optional<JsonSpan> next_json_record(std::string_view text, std::size_t from) {
    const auto begin = text.find_first_not_of(" \t\r\n,[]", from);
    if (begin == std::string_view::npos) return std::nullopt;
    std::size_t depth = 0;
    for (auto at = begin; at < text.size(); ++at) {
        const char c = text[at];
        if (c == '"') at = closing_quote(text, at);
        if (depth == 0 && at > begin && (c == ',' || c == '{')) return JsonSpan{begin, at, true};
        if (c == '{') ++depth;
        if (c == '}' && depth > 0 && --depth == 0) return JsonSpan{begin, at + 1, true};
    }
    return JsonSpan{begin, text.size(), false};
}

void parse_block(const StatementBlock& block, const Ontology& ontology, const StatementSink& sink) {
    constexpr std::array parsers{
        parse_json_records, parse_json_records, parse_signor, parse_signor_complexes,
        parse_trrust,       parse_biogrid,      parse_sif,    parse_event_list};
    parsers.at(static_cast<std::size_t>(block.format))(block, ontology, sink);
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

void cut_into_blocks(const FileGroup& files, const BlockSink& sink) {
    Cutter cutter(sink);
    for (const auto& file : files) cutter.add(fs::path(file));
    cutter.finish();
}

bool is_plain_json_lines(const fs::path& path) {
    if (!fs::is_regular_file(path) || fries_name(path)) return false;
    std::string head(head_bytes, '\0');
    head.resize(std::ifstream(path, std::ios::binary).read(head.data(), head_bytes).gcount());
    return head.starts_with("{\"") && format_of(path, head) == json_lines;
}

StatementBlock lines_between(const std::string& path, std::uint64_t begin, std::uint64_t end) {
    std::ifstream stream(path, std::ios::binary);
    std::string rest_of_line;
    if (begin > 0) {
        std::getline(stream.seekg(static_cast<std::streamoff>(begin) - 1), rest_of_line);
        begin += rest_of_line.size();
    }
    StatementBlock block{json_lines, path};
    if (!stream) throw InputError({path}, "cannot be read; check the path");
    if (begin >= end) return block;
    block.text.reserve(end - begin + head_bytes);
    block.text.resize(end - begin);
    if (!stream.read(block.text.data(), std::ssize(block.text))) {
        throw InputError({path}, "became shorter while it was read; run again");
    }
    if (block.text.back() != '\n' && std::getline(stream, rest_of_line)) {
        block.text.append(rest_of_line) += '\n';
    }
    return block;
}

}  // namespace tutti
