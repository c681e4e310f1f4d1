#include "features/mine/search/survey.hpp"

#include <fmt/core.h>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "features/mine/search/notation.hpp"
#include "tutti/error.hpp"

namespace tutti::mining {
namespace {

std::vector<Counts> counts_by_model(const Miner& miner, const Collection& collection,
                                    const std::vector<LabelledGraph>& patterns, Tally tally) {
    const auto by_graph =
        tally == Tally::distinct ? miner.count_distinct(patterns) : miner.count(patterns);
    return mapped(by_graph, [&](const Counts& counts) -> Counts {
        if (!counts) return std::nullopt;
        std::vector<std::uint64_t> sums(collection.models.size());
        std::uint64_t total = 0;
        for (std::size_t graph = 0; graph < counts->size(); ++graph) {
            sums[collection.graphs[graph].model] += (*counts)[graph];
            total += (*counts)[graph];
            if (total >> 63U != 0) return std::nullopt;
        }
        return sums;
    });
}

std::vector<Finding> answers(const Miner& miner, const Collection& collection,
                             const std::vector<Query>& queries, Tally tally) {
    const auto patterns = mapped(queries, [](const Query& query) { return query.pattern; });
    const auto found = miner.find(patterns);
    const auto counts = counts_by_model(miner, collection, patterns, tally);
    const Notation notation(collection);
    return mapped(indices(queries.size()), [&](std::size_t i) {
        std::vector<Occurrence> occurrences;
        const auto model_of = [&](const Occurrence& one) {
            return collection.graphs[one.graph].model;
        };
        for (const auto& one : found[i]) {
            if (occurrences.empty() || model_of(occurrences.back()) != model_of(one)) {
                occurrences.push_back(one);
            }
        }
        return Finding{queries[i].name, notation.nodes(patterns[i]), notation.edges(patterns[i]),
                       found[i].size(), std::move(occurrences),      counts[i]};
    });
}

void add_features(Survey& result, const Miner& miner, const Collection& collection,
                  const SurveyOptions& options) {
    const auto& patterns = result.mined.patterns;
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < patterns.size() && places.size() < options.features; ++i) {
        if (!patterns[i].code.empty()) places.push_back(i);
    }
    auto counts = counts_by_model(
        miner, collection,
        mapped(places, [&](std::size_t i) { return graph_of(patterns[i], result.alphabet); }),
        options.tally);
    for (std::size_t i = 0; i < places.size(); ++i) {
        auto& column = counts[i];
        (column ? result.featured : result.uncounted).push_back(places[i]);
        if (column) result.features.push_back(std::move(*column));
    }
}

}  // namespace

std::string pattern_name(std::size_t place) {
    return fmt::format("P{}", place + 1);
}

Survey survey(Workers& workers, const Collection& collection, const SurveyOptions& options) {
    const Miner miner(workers, collection);
    Survey result{miner.alphabet()};
    if (options.mining) result.mined = miner.mine(*options.mining);
    const auto& patterns = result.mined.patterns;
    const auto graph_at = [&](std::size_t i) { return graph_of(patterns[i], result.alphabet); };

    const auto leading = mapped(indices(std::min(options.examples, patterns.size())), graph_at);
    for (const auto& found : miner.find(leading, 1)) result.examples.push_back(found.front());
    add_features(result, miner, collection, options);
    result.neighbours = nearest_neighbours(workers, result.features, options.neighbours);

    auto queries = options.queries;
    for (const auto number : options.shown) {
        if (number > patterns.size()) {
            throw InputError({"--show"}, fmt::format("there is no pattern {} among the {} found",
                                                     number, counted(patterns.size(), "pattern")));
        }
        queries.push_back({pattern_name(number - 1), graph_at(number - 1)});
    }
    result.findings = answers(miner, collection, queries, options.tally);
    for (const auto motif : options.motifs) {
        const auto search = motif_search(collection, motif);
        const Query query{std::string(motif_names[static_cast<std::size_t>(motif)]),
                          search.pattern};
        append(result.findings, answers(Miner(workers, search.collection), search.collection,
                                        {query}, options.tally));
    }
    return result;
}

}  // namespace tutti::mining
