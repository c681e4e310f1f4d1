#include "knowledge/io/statement_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <map>

#include "base/core/text.hpp"
#include "base/table/delimited.hpp"
#include "base/table/input_stream.hpp"
#include "base/table/table.hpp"
#include "base/table/workbook.hpp"
#include "knowledge/io/event_file.hpp"
#include "knowledge/io/statement_format.hpp"
#include "knowledge/io/statement_parsers.hpp"

namespace tutti {
namespace {

namespace fs = std::filesystem;
using enum StatementFormat;

constexpr std::size_t block_bytes = 1U << 19U;
constexpr std::size_t most_record_bytes = 256U << 20U;

/// Appends up to so many more bytes, and says how many it did.
using ReadMore = std::function<std::size_t(std::string&, std::size_t)>;
constexpr std::size_t to_the_end = std::string::npos;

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

ReadMore reader_of(std::string_view rest) {
    return [rest](std::string& text, std::size_t most) mutable {
        const auto size = std::min(most, rest.size());
        text += rest.substr(0, size);
        rest.remove_prefix(size);
        return size;
    };
}

std::string text_of(const Sheet& sheet) {
    std::string text;
    for (const auto& row : sheet.rows) text += delimited_line(row, '\t');
    return text;
}

bool holds_database(const std::string& file_name, const Sheet& sheet) {
    const auto format = format_of(file_name, text_of(sheet));
    return format != event_list && format != json && format != json_lines;
}

class Cutter {
public:
    Cutter(const BlockSink& sink, std::string encoding)
        : sink_(sink), encoding_(std::move(encoding)) {}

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
            if (is_packed(stream.member()) || format_ending(stream.member()) == ".xlsx") {
                for (const auto& file : unpack(stream.rest())) add(file);
            } else {
                cut(stream.name(), encoding_, [&](std::string& text, std::size_t most) {
                    return most == to_the_end ? stream.read_rest(text) : stream.read(text, most);
                });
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
        if (is_zip(file.bytes)) return add_workbook(file);
        cut(file.name, encoding_, reader_of(file.bytes));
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
    /// Reads each sheet that is a database's table. A list of events has a reader of its own.
    void add_workbook(const InputFile& file) {
        auto sheets = Workbook(file).sheets();
        std::erase_if(sheets,
                      [](const Sheet& sheet) { return std::ranges::all_of(sheet.rows, is_blank); });
        std::ranges::stable_sort(sheets, {}, &Sheet::hidden);
        std::vector<const Sheet*> tables;
        std::vector<std::string> unread;
        bool has_events = false;
        for (const auto& sheet : sheets) {
            const bool is_wanted = !sheet.hidden || tables.empty();
            has_events = has_events || (is_wanted && holds_events(sheet));
            if (is_wanted && holds_database(file.name, sheet)) {
                tables.push_back(&sheet);
            } else {
                unread.push_back(excerpt(sheet.name) + (sheet.hidden ? " (hidden)" : ""));
            }
        }
        if (has_events || tables.empty()) return sink_({event_list, file.name, 1, file.bytes});
        if (!unread.empty()) {
            notes_.push_back(fmt::format("{}: {} not read: {}", file.name,
                                         counted(unread.size(), "sheet was", "sheets were"),
                                         joined(unread, ", ")));
        }
        for (const auto* sheet : tables) {
            const auto name = sheets.size() > 1 ? sheet_place(file.name, *sheet) : file.name;
            if (sheet->hidden) {
                notes_.push_back(name +
                                 ": this hidden sheet was read, as no visible one has the table");
            }
            cut(name, {}, reader_of(text_of(*sheet)));
        }
    }

    void cut(const std::string& name, std::string encoding, const ReadMore& read) {
        std::string text;
        read(text, block_bytes);
        if (must_be_decoded(text)) {
            read(text, to_the_end);
            return cut(name, {}, reader_of(decode_text({name, text, encoding})));
        }
        if (text.starts_with(byte_order_mark)) {
            text.erase(0, byte_order_mark.size());
            encoding.clear();
        }
        const auto fries = fries_name(name);
        if (fries && std::string_view(text).substr(0, head_bytes).find("\"frame") !=
                         std::string_view::npos) {
            read(text, to_the_end);
            auto& article = articles_[fries->first];
            article[fries->second] = std::move(text);
            if (article.size() == fries_parts.size()) send_article(fries->first);
            return;
        }
        StatementBlock block{format_of(name, text), name, 1, std::move(text)};
        block.encoding = std::move(encoding);
        block.notes = std::exchange(notes_, {});
        if (block.format != signor && block.format != signor_complexes &&
            block.format != event_list) {
            return cut_records(std::move(block), read);
        }
        read(block.text, to_the_end);
        if (block.format == signor_complexes) {
            signor_complexes_ = decode_text({name, block.text, block.encoding});
        }
        block.format == signor ? signor_tables_.push_back(std::move(block))
                               : sink_(std::move(block));
    }

    void cut_records(StatementBlock block, const ReadMore& read) const {
        const auto header = header_of(block);
        for (;;) {
            const auto end = end_of_records(block.format, block.text);
            if (end == 0 && block.text.size() >= most_record_bytes) {
                throw InputError(
                    place_of_line(block.file, block.first_line),
                    "a record is larger than 256 MiB; write one statement on each line");
            }
            if (end == 0) {
                // Doubling keeps the time for one long record in step with its length.
                if (read(block.text, std::max(block.text.size(), block_bytes)) == 0) break;
                continue;
            }
            StatementBlock next{block.format, block.file, block.first_line,
                                {},           header,     block.encoding};
            next.text.reserve(block.text.size() - end + block_bytes);
            next.text.append(block.text, end);
            if (read(next.text, block_bytes) == 0) break;
            block.text.resize(end);
            next.first_line += count_lines(block.text);
            sink_(std::exchange(block, std::move(next)));
        }
        sink_(std::move(block));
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
    std::string encoding_;
    std::vector<std::string> notes_;  ///< for the next block
    std::map<std::string, std::map<std::string_view, std::string>> articles_;
    std::vector<StatementBlock> signor_tables_;
    std::string signor_complexes_;
};

}  // namespace

std::size_t count_lines(std::string_view text) {
    std::size_t lines = 0;
    for (auto at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1)) {
        ++lines;
    }
    return lines;
}

void cut_into_blocks(const FileGroup& files, const BlockSink& sink, const std::string& encoding) {
    Cutter cutter(sink, encoding);
    for (const auto& file : files) cutter.add(fs::path(file));
    cutter.finish();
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
