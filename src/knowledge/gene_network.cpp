#include "knowledge/gene_network.hpp"

#include <algorithm>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "knowledge/edges.hpp"

namespace tutti::discovery {
namespace {

constexpr std::size_t citations_kept = 5;

}  // namespace

Gene NetworkBuilder::node(const std::string& name) {
    const auto [entry, is_new] = nodes_.try_emplace(upper_case(name), nodes_.size());
    if (is_new) network_.names.push_back(entry->first);
    return entry->second;
}

Interaction& NetworkBuilder::edge(Gene source, Gene target) {
    const auto [entry, is_new] =
        places_.try_emplace(std::uint64_t{source} << 32U | target, places_.size());
    if (is_new) network_.edges.push_back({source, target});
    return network_.edges[entry->second];
}

void NetworkBuilder::add(const Statement& statement, Origin origin) {
    const bool is_curated = origin == Origin::as_stated &&
                            std::ranges::any_of(statement.evidence, [](const Evidence& one) {
                                return !one.negated && is_database(one.source);
                            });
    const bool is_directed = kind_ == Edges::regulations;
    if ((!is_curated && statement.belief.value_or(1) < filter_.min_belief) ||
        is_denied(statement) || (is_directed && statement.type == StatementType::complex)) {
        return;
    }
    auto ends = mapped(edges_of(statement), [&](const AgentEdge& one) {
        const auto source = node(one.source->name);
        const auto target = node(one.target->name);
        return is_directed || source < target ? std::pair(source, target)
                                              : std::pair(target, source);
    });
    sort_unique(ends);
    std::size_t agents = 0;
    for_each_agent(statement, [&](const Agent& /*agent*/) { ++agents; });
    const std::size_t mentions = std::ranges::count(statement.evidence, false, &Evidence::negated);
    for (const auto& [source, target] : ends) {
        if (is_directed && source == target) continue;
        auto& own = edge(source, target);
        own.mentions += std::max<std::size_t>(mentions, 1);
        own.is_curated = own.is_curated || is_curated;
        own.has_own_statement = own.has_own_statement || agents == 2;
        if (!is_directed || own.is_curated) continue;
        append(own.citations, citations_of(statement));
        keep_best(own.citations);
        own.citations.resize(std::min(own.citations.size(), citations_kept));
        own.citations.shrink_to_fit();
    }
}

GeneNetwork NetworkBuilder::finish() && {
    std::erase_if(network_.edges, [&](const Interaction& one) {
        return !one.is_curated && one.mentions < filter_.min_mentions;
    });
    return std::move(network_);
}

GeneNetwork curated_part(const GeneNetwork& network) {
    GeneNetwork part{network.names};
    std::ranges::copy_if(network.edges, std::back_inserter(part.edges), &Interaction::is_curated);
    return part;
}

}  // namespace tutti::discovery
