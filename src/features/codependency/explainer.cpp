#include "features/codependency/explainer.hpp"

#include <algorithm>
#include <unordered_map>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"

namespace tutti::discovery {
namespace {

/// Sends each node that has an edge to another such, whatever order the network came in.
std::vector<Gene> shuffled_nodes(const GeneNetwork& network, Seed seed) {
    std::vector<Gene> linked;
    for (const auto& edge : network.edges) append(linked, std::array{edge.source, edge.target});
    sort_unique(linked);
    std::ranges::sort(linked, {}, [&](Gene node) { return std::string_view(network.names[node]); });
    std::vector<Gene> images(network.names.size());
    RandomStream random({seed}, RandomStream::Use::order, 0, 0);
    for (std::size_t i = 0; i < linked.size(); ++i) {
        images[linked[i]] = linked[i];
        std::swap(images[linked[i]], images[linked[random.below(i + 1)]]);
    }
    return images;
}

}  // namespace

Explainer::Explainer(const std::vector<std::string>& genes, const GeneNetwork& network,
                     const Ontology& ontology, Seed seed) {
    std::unordered_map<std::string, Gene> nodes;
    const auto node = [&](const std::string& name) {
        return nodes.try_emplace(upper_case(name), nodes.size()).first->second;
    };
    std::ranges::for_each(genes, node);
    std::unordered_map<std::string, Gene> aliases;
    for (Gene gene = 0; gene < genes.size(); ++gene) {
        // A screen may know a gene by a former symbol, and the network by the present one.
        const auto name = ontology.agent_named(genes[gene]).name;
        parents_.push_back(mapped(ontology.parents_of(name), node));
        families_.push_back(mapped(ontology.families_of(name), node));
        aliases.emplace(upper_case(name), gene);
    }
    const auto places = mapped(network.names, [&](const std::string& name) {
        const auto alias = aliases.find(name);
        return nodes.contains(name) || alias == aliases.end() ? node(name) : alias->second;
    });

    for (auto* links : {&children_, &members_, &all_, &curated_, &shuffled_, &stated_}) {
        links->resize(nodes.size());
    }
    for (Gene gene = 0; gene < genes.size(); ++gene) {
        for (const auto parent : parents_[gene]) children_[parent].push_back(gene);
        for (const auto family : families_[gene]) members_[family].push_back(gene);
    }
    const auto join = [&](Links& links, Gene a, Gene b) {
        links[places[a]].push_back(places[b]);
        links[places[b]].push_back(places[a]);
    };
    const auto images = shuffled_nodes(network, seed);
    for (const auto& edge : network.edges) {
        join(all_, edge.source, edge.target);
        join(shuffled_, images[edge.source], images[edge.target]);
        if (edge.is_curated) join(curated_, edge.source, edge.target);
        if (edge.has_own_statement) join(stated_, edge.source, edge.target);
    }
}

void Explainer::follow(const Links& links, Gene gene, Reasons direct, Reasons by_parent,
                       std::span<Reasons> reasons) const {
    const auto mark = [&](Gene node, Reasons own) {
        if (node < reasons.size()) reasons[node] |= own;
        for (const auto child : children_[node]) reasons[child] |= by_parent;
    };
    for (const auto node : links[gene]) mark(node, direct);
    for (const auto parent : parents_[gene]) {
        for (const auto node : links[parent]) mark(node, by_parent);
    }
}

void Explainer::explain(Gene gene, std::span<Reasons> reasons) const {
    using enum Reason;
    std::ranges::fill(reasons, 0);
    for (const auto holder : families_[gene]) {
        for (const auto member : members_[holder]) {
            reasons[member] =
                flag_of(family) | flag_of(any) | flag_of(by_databases) | flag_of(by_chance);
        }
    }
    follow(all_, gene, flag_of(direct) | flag_of(any), flag_of(parent) | flag_of(any), reasons);
    follow(curated_, gene, flag_of(by_databases), flag_of(by_databases), reasons);
    follow(shuffled_, gene, flag_of(by_chance), flag_of(by_chance), reasons);
    follow(stated_, gene, flag_of(stated), 0, reasons);
}

}  // namespace tutti::discovery
