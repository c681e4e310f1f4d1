#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "tutti/context.hpp"
#include "tutti/result.hpp"

namespace tutti {

namespace mining {

inline constexpr std::size_t unlimited = std::numeric_limits<std::uint32_t>::max();

enum class Keep : std::uint8_t {
    all,
    closed,   ///< no pattern with one more edge that contains it has the same support
    maximal,  ///< none such is frequent
};

/// How support is found. The answer is the same.
enum class Strategy : std::uint8_t {
    automatic,
    lists,   ///< depth first, with every embedding; gives way to levels if the lists grow too long
    levels,  ///< level by level, with one embedding for each graph
};

enum class Tally : std::uint8_t {
    embeddings,
    distinct,  ///< embeddings that differ by a symmetry of the pattern count once
};

}  // namespace mining

/// What labels the nodes of an SBML model.
enum class NodeLabels : std::uint8_t { kind, sbo };

/// What support counts.
enum class SupportBy : std::uint8_t { graph, model };

struct MineOptions {
    std::vector<std::string> inputs{};  ///< SBML, DOT, t/v/e lines or logical models
    NodeLabels labels = NodeLabels::kind;
    SupportBy by = SupportBy::graph;
    std::optional<std::string> min_support{};  ///< "200" or "80%"
    std::optional<std::string> max_support{};
    std::size_t min_edges = 0;
    std::size_t max_edges = mining::unlimited;
    std::size_t max_nodes = mining::unlimited;
    std::size_t top = mining::unlimited;  ///< keeps only the most frequent patterns
    mining::Keep keep = mining::Keep::all;
    mining::Strategy strategy = mining::Strategy::automatic;
    std::size_t max_patterns = 1'000'000;
    std::size_t max_megabytes = 2000;

    // Patterns to look up:
    std::vector<std::string> query_files{};
    std::vector<std::string> query_texts{};
    std::vector<std::string> motifs{};  ///< by name, or "all"
    std::vector<std::string> shown{};   ///< mined patterns, by number

    std::optional<std::size_t> features{};  ///< how many patterns to count in each model
    mining::Tally tally = mining::Tally::embeddings;
    std::size_t neighbours = 5;  ///< similar models to list for each
    std::size_t examples = 100;  ///< patterns to show an occurrence of
    std::size_t dot = 20'000;    ///< patterns to write as DOT
};

/// Finds the patterns that recur in a collection of models. Its main table is `patterns`.
Result mine(const Context& context, const MineOptions& options, const CommonOptions& common = {});

}  // namespace tutti
