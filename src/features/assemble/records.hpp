#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "knowledge/belief/support.hpp"
#include "knowledge/digest.hpp"

// Statements on their way to their duplicates. Their text is already in its final form, and is
// only carried along.
namespace tutti {

struct MentionRecord {
    std::uint64_t identity = 0;
    Mention mention{};
    std::string_view text{};
};

struct StatementRecord {
    Digest key;
    std::string_view mechanism;
    std::vector<MentionRecord> mentions{};
    std::uint64_t raw_statements = 1;
};

void append_record(std::string& bytes, const StatementRecord& record);

/// In order of key, and else as they came. They point into `bytes`.
std::vector<StatementRecord> records_in(std::string_view bytes);

/// Of records in order of key, the first of each key takes the mentions of all, each once.
void merge_duplicates(std::vector<StatementRecord>& records);

}  // namespace tutti
