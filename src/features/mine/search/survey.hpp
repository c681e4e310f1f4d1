#pragma once

#include <optional>
#include <string>
#include <vector>

#include "features/mine/search/miner.hpp"
#include "features/mine/search/motif.hpp"
#include "features/mine/search/similarity.hpp"
#include "tutti/mine.hpp"

namespace tutti::mining {

struct Query {
    std::string name;
    LabelledGraph pattern;
};

struct SurveyOptions {
    std::optional<MiningOptions> mining{};
    std::size_t examples = 100;  ///< how many of the most frequent patterns get one
    std::size_t features = 0;    ///< how many of those with edges are counted in each model
    std::size_t neighbours = 5;
    Tally tally = Tally::embeddings;
    std::vector<Query> queries{};
    std::vector<Motif> motifs{};
    std::vector<std::size_t> shown{};  ///< mined patterns to treat as queries, numbered from 1
};

struct Finding {
    std::string name;
    std::string nodes;
    std::string edges;
    std::size_t graphs = 0;
    std::vector<Occurrence> occurrences{};  ///< one in each model that has any
    Counts by_model{};
};

/// All that is asked about one collection.
struct Survey {
    Alphabet alphabet;
    Mined mined{};
    std::vector<Occurrence> examples{};
    std::vector<std::size_t> featured{};                 ///< places in `mined.patterns`
    std::vector<std::vector<std::uint64_t>> features{};  ///< for each of these, by model
    std::vector<std::size_t> uncounted{};
    std::vector<Neighbour> neighbours{};
    std::vector<Finding> findings{};
};

Survey survey(Workers& workers, const Collection& collection, const SurveyOptions& options);

/// "P1" for the first.
std::string pattern_name(std::size_t place);

}  // namespace tutti::mining
