#include <algorithm>
#include <charconv>

#include "base/core/collections.hpp"
#include "base/core/name_key.hpp"
#include "base/core/text.hpp"
#include "base/table/delimited.hpp"
#include "base/table/grid.hpp"
#include "base/table/table.hpp"
#include "knowledge/belief/belief_file.hpp"
#include "knowledge/io/json_values.hpp"

namespace tutti {
namespace {

Headers hash_headers() {
    return {"stmt_hash", "pa_hash", "matches_hash", "hash"};
}

std::int64_t parse_hash(std::string_view text) {
    std::int64_t hash = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), hash);
    if (error == std::errc() && end == text.end()) return hash;
    throw InputError(excerpt(text) +
                     " is no hash; a spreadsheet rounds long numbers, so keep this column as text");
}

std::optional<std::int64_t> parse_hash_if_any(std::string_view text) {
    return means_nothing(text) ? std::nullopt : std::optional(parse_hash(text));
}

std::string parse_tag(std::string_view text) {
    if (text.empty()) throw InputError("a curation has no tag; write 'correct' or what is wrong");
    return lower_case(text);
}

std::uint32_t parse_amount(std::string_view text) {
    constexpr std::uint32_t most = 1'000'000;
    const auto count = means_nothing(text) ? 0 : parse_count(text);
    if (!count || *count > most) throw InputError(excerpt(text) + " is no count up to a million");
    return *count;
}

bool parse_verdict(std::string_view text) {
    if (is_one_of(text, {"true", "yes", "correct"}) || parse_count(text) == 1U) return true;
    if (is_one_of(text, {"false", "no", "incorrect", "wrong"}) || parse_count(text) == 0U) {
        return false;
    }
    throw InputError(excerpt(text) + " is no verdict; write 1 or 0");
}

void read_json(const std::string& text, Curations& curations) {
    std::size_t number = 0;
    for (const auto item : array_of(parse_json(text), "the curations")) {
        curations.judgements.push_back(parse_at({"curation " + std::to_string(++number)}, [&] {
            const auto hash = text_at(item, "pa_hash");
            return Judgement{parse_hash(hash.empty() ? text_at(item, "stmt_hash") : hash),
                             parse_hash_if_any(text_at(item, "source_hash")),
                             parse_tag(text_at(item, "tag"))};
        }));
    }
}

void read_mentions(const Table& table, Curations& curations) {
    const auto statement = table.require(hash_headers());
    const auto mention = table.find({"source_hash"});
    const auto tag = table.require({"tag"});
    const auto words = table.find({"n_words", "words"});
    const auto promoter = table.find({"has_promoter"});
    for (const auto row : table.data_rows()) {
        const auto& added = curations.judgements.emplace_back(Judgement{
            table.parse(row, statement, parse_hash), table.parse(row, mention, parse_hash_if_any),
            table.parse(row, tag, parse_tag)});
        if (const auto count = table.parse(row, words, parse_amount); count > 0) {
            curations.sentences[added.statement][added.mention.value_or(0)] = {
                static_cast<double>(count), table.parse(row, promoter, parse_amount) > 0};
        }
    }
}

/// A known source under its usual name, whatever its case and punctuation.
std::string source_named(std::string_view written) {
    const auto key = name_key(written);
    for (const auto& [source, law] : calibrated_belief().laws) {
        if (name_key(source) == key) return source;
    }
    return lower_case(written);
}

/// Where only some mentions of a statement were judged, its label is not known.
void read_totals(const Table& table, Curations& curations) {
    const auto source = table.require({"reader", "source"});
    const auto extent = table.find({"curation"});
    const auto mentions = table.require({"mentions"});
    const auto correct = table.require({"correct"});
    const auto total = table.require({"total"});
    for (const auto row : table.data_rows()) {
        if (is_one_of(table.cell(row, extent), {"incomplete"}) ||
            is_summary(table.cell(row, source))) {
            continue;
        }
        const auto amount = [&](std::size_t column) {
            return table.parse(row, column, parse_amount);
        };
        if (amount(correct) > amount(total)) {
            throw InputError(table.place(row, correct), "is more than the total");
        }
        if (amount(total) == 0) continue;
        if (amount(mentions) == 0) {
            throw InputError(table.place(row, mentions), "must be at least 1");
        }
        curations.cases.push_back({{{{source_named(table.cell(row, source)), amount(mentions)}}},
                                   amount(correct),
                                   amount(total)});
        curations.hashes.emplace_back();
    }
}

/// Those named after a source that we know, or "<source> mentions".
std::vector<std::pair<std::string, std::size_t>> source_columns(const Table& table) {
    constexpr std::string_view ending = "mentions";
    std::vector<std::pair<std::string, std::size_t>> columns;
    for (std::size_t column = 0; column < table.header().size(); ++column) {
        const auto name = lower_case(trim(table.header()[column]));
        if (name.size() > ending.size() + 1 && name.ends_with(ending)) {
            columns.emplace_back(name.substr(0, name.size() - ending.size() - 1), column);
        } else if (calibrated_belief().laws.contains(name)) {
            columns.emplace_back(name, column);
        }
    }
    return columns;
}

void read_statements(const Table& table, Curations& curations) {
    const auto correct = table.require({"correct"});
    const auto hash = table.find(hash_headers());
    const auto type = table.find({"type"});
    const auto columns = source_columns(table);
    if (columns.empty() && !hash) {
        throw InputError(
            table.place(),
            "needs a column 'hash', or one of mentions for each source, such as 'reach'");
    }
    for (const auto& [source, column] : columns) table.mark_used(column);
    // Without hashes, an unused column may well be that of a source.
    if (!hash) table.note_unused_columns({"statement", "notes", "comment", "comments"});
    for (const auto row : table.data_rows()) {
        // A statement that nobody has judged yet.
        if (means_nothing(table.cell(row, correct))) continue;
        const bool is_correct = table.parse(row, correct, parse_verdict);
        const auto statement = table.parse(row, hash, parse_hash_if_any);
        if (statement) {
            curations.judgements.push_back({*statement, {}, is_correct ? "correct" : "wrong"});
        }
        Support support{.type = std::string(table.cell(row, type))};
        for (const auto& [source, column] : columns) {
            if (const auto count = table.parse(row, column, parse_amount); count > 0) {
                support.sources.push_back({source, count});
            }
        }
        if (support.sources.empty()) continue;
        curations.cases.push_back({support, is_correct ? 1U : 0U});
        curations.hashes.push_back(statement);
    }
}

}  // namespace

void read_curations(const InputFile& file, Curations& curations) {
    if (format_ending(file.name) == ".json" || trim(file.bytes).starts_with('[')) {
        const auto text = decode_text(file);
        parse_at({file.name}, [&] { read_json(text, curations); });
    } else if (const Table table(file, {hash_headers(), {"tag"}, {"correct"}, {"total"}});
               table.find({"tag"})) {
        read_mentions(table, curations);
    } else if (table.find({"total"})) {
        read_totals(table, curations);
    } else {
        read_statements(table, curations);
    }
    sort_unique(curations.judgements);
}

}  // namespace tutti
