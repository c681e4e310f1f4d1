#include "tutti/extend/event_graph.hpp"

#include <algorithm>
#include <map>

#include "tutti/core/collections.hpp"
#include "tutti/core/name_key.hpp"

namespace tutti {
namespace {

/// By name and id.
using Matches = std::map<std::pair<std::string_view, std::string_view>, NameMatch>;

Matches match_entities(const Model& baseline, std::span<const Event> events) {
    Matches matches;
    for (const auto& event : events) {
        for (const auto* entity : {&event.regulator, &event.regulated}) {
            auto& match = matches[{entity->name, entity->id}];
            if (match.mentions++ == 0 || entity->type > match.entity.type) match.entity = *entity;
        }
    }
    const Matcher matcher(baseline);
    for (auto& [spelling, match] : matches) {
        if (const auto hit = matcher.find(match.entity)) {
            match.element = hit->element;
            match.by = hit->by;
        }
    }
    return matches;
}

void add_newcomers(Matches& matches, ModelFamily& family) {
    std::map<std::string, std::vector<NameMatch*>> by_key;
    for (auto& [spelling, match] : matches) {
        if (match.by == MatchedBy::nothing) by_key[name_key(match.entity.name)].push_back(&match);
    }
    for (const auto& [key, spellings] : by_key) {
        for (auto* match : spellings) match->element = ElementId(family.size());
        const auto& usual = std::ranges::max(spellings, {}, &NameMatch::mentions)->entity;
        auto& newcomer = family.newcomers.emplace_back(Element{key + "_ext"});
        newcomer.identity = {usual.name, usual.type, {}};
        if (!usual.id.empty()) newcomer.identity.ids.push_back(usual.id);
    }
}

/// `regulators` are those of the edge's target.
Standing standing_of(const ModelFamily& family, const Edge& edge,
                     std::span<const SignedRegulator> regulators) {
    const auto has = [&](Sign sign) {
        return std::ranges::binary_search(regulators, SignedRegulator{edge.regulator, sign});
    };
    if (has(edge.sign)) return Standing::known;
    if (edge.regulator == edge.target) return Standing::self_regulation;
    if (family[edge.target].table) return Standing::into_truth_table;
    return has(opposite(edge.sign)) ? Standing::contradiction : Standing::novel;
}

}  // namespace

std::size_t Link::support() const {
    return std::max<std::size_t>(papers.size(), 1);
}

const Link& EventGraph::link_of(Edge edge) const {
    edge.join = Join::by_or;
    return *std::ranges::lower_bound(links, edge, {}, &Link::edge);
}

EventGraph match_events(Model baseline, std::span<const Event> events,
                        NewElementDefaults defaults) {
    auto matches = match_entities(baseline, events);
    EventGraph graph{{std::move(baseline), {}, defaults}, {}, {}};
    add_newcomers(matches, graph.family);

    std::map<Edge, Link> links;
    for (const auto& event : events) {
        const Edge edge{matches.at({event.regulated.name, event.regulated.id}).element, event.sign,
                        matches.at({event.regulator.name, event.regulator.id}).element};
        auto& link = links[edge];
        ++link.reports;
        append(link.papers, event.papers);
    }
    std::vector<SignedRegulator> regulators;
    for (auto& [edge, link] : links) {
        if (graph.links.empty() || graph.links.back().edge.target != edge.target) {
            regulators = signed_regulators_of(graph.family.baseline, graph.family[edge.target]);
        }
        link.edge = edge;
        link.standing = standing_of(graph.family, edge, regulators);
        sort_unique(link.papers);
        graph.links.push_back(std::move(link));
    }
    graph.matches = mapped(matches, [](const auto& entry) { return entry.second; });
    return graph;
}

Model observable_elements(const ModelFamily& family) {
    auto model = family.baseline;
    for (auto newcomer : family.newcomers) {
        newcomer.variable = name_key(newcomer.identity.name);
        newcomer.levels = family.defaults.levels;
        model.elements.push_back(std::move(newcomer));
    }
    return model;
}

void name_observed_newcomers(ModelFamily& family, std::span<const Property> properties) {
    for (const auto& property : properties) {
        for (const auto id : elements_in(property.formula)) {
            if (id < family.baseline.size()) continue;
            auto& newcomer = family.newcomers[id - family.baseline.size()];
            newcomer.variable = name_key(newcomer.identity.name);
        }
    }
}

}  // namespace tutti
