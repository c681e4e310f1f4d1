#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tutti/context.hpp"
#include "tutti/result.hpp"

namespace tutti {

enum class ReadingFormat : std::uint8_t { indra, fries, biorecipe, bionlp, conllu };

struct ReadOptions {
    std::vector<std::string> inputs{};  ///< papers, or folders and archives of them
    std::vector<std::string> resources{};
    ReadingFormat format = ReadingFormat::indra;
    std::string query{};               ///< reads only the papers that match
    std::string model{};               ///< whose elements are found under their own names
    std::vector<std::string> rules{};  ///< further triggers, rules and names
    bool all_sections = false;         ///< reads methods and supplements too
    bool keeps_retracted = false;
    std::string weights{};  ///< a folder of classifiers from tutti-train
    std::string cache{};    ///< a folder that keeps each paper's output
};

/// Finds molecular events in papers. Among its tables are `papers` and `event_mentions`; the
/// statements are a file in the result's folder.
Result read(const Context& context, const ReadOptions& options, const CommonOptions& common = {});

}  // namespace tutti
