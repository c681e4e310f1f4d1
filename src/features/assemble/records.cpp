#include "features/assemble/records.hpp"

#include <algorithm>
#include <cstring>
#include <unordered_set>

#include "base/core/collections.hpp"

namespace tutti {
namespace {

// Mentions are copied as they lie in memory, since only the ranks of one run read them.
template <class Plain>
void put(std::string& bytes, const Plain& value) {
    static_assert(std::has_unique_object_representations_v<Plain>);
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

void put_text(std::string& bytes, std::string_view text) {
    put(bytes, text.size());
    bytes += text;
}

template <class Plain>
Plain take(std::string_view& bytes) {
    Plain value{};
    std::memcpy(&value, bytes.data(), sizeof value);
    bytes.remove_prefix(sizeof value);
    return value;
}

std::string_view take_text(std::string_view& bytes) {
    const auto size = take<std::size_t>(bytes);
    const auto text = bytes.substr(0, size);
    bytes.remove_prefix(size);
    return text;
}

void drop_copies(std::vector<MentionRecord>& mentions) {
    if (mentions.size() < 2) return;
    std::unordered_set<std::uint64_t> seen(mentions.size());
    std::erase_if(mentions,
                  [&](const MentionRecord& one) { return !seen.insert(one.identity).second; });
}

}  // namespace

void append_record(std::string& bytes, const StatementRecord& record) {
    put(bytes, record.key);
    put_text(bytes, record.mechanism);
    put(bytes, record.mentions.size());
    for (const auto& [identity, mention, text] : record.mentions) {
        put(bytes, identity);
        put(bytes, mention);
        put_text(bytes, text);
    }
}

std::vector<StatementRecord> records_in(std::string_view bytes) {
    std::vector<StatementRecord> records;
    while (!bytes.empty()) {
        auto& record = records.emplace_back(StatementRecord{take<Digest>(bytes), take_text(bytes)});
        record.mentions.resize(take<std::size_t>(bytes));
        for (auto& one : record.mentions) {
            one = {take<std::uint64_t>(bytes), take<Mention>(bytes), take_text(bytes)};
        }
    }
    std::ranges::stable_sort(records, {}, &StatementRecord::key);
    return records;
}

void merge_duplicates(std::vector<StatementRecord>& records) {
    std::vector<StatementRecord> merged;
    for (auto& record : records) {
        if (merged.empty() || merged.back().key != record.key) {
            merged.push_back(std::move(record));
        } else {
            append(merged.back().mentions, record.mentions);
            merged.back().raw_statements += record.raw_statements;
        }
    }
    for (auto& record : merged) drop_copies(record.mentions);
    records = std::move(merged);
}

}  // namespace tutti
