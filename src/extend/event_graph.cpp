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

bool has_edge(const ModelFamily& family, ElementId from, ElementId to, Sign sign) {
    return std::ranges::any_of(both_signs, [&](Sign rule) {
        return std::ranges::any_of(regulators_in(family[to].rules[rule]), [&](const Regulator& used) {
            const bool at_zero = used.reading == Regulator::Reading::at_level && used.level == 0;
            return used.element == from && (used.negated != at_zero ? opposite(rule) : rule) == sign;
        });
    });
}

Standing standing_of(const ModelFamily& family, const Edge& edge) {
    if (has_edge(family, edge.regulator, edge.target, edge.sign)) return Standing::known;
    if (edge.regulator == edge.target) return Standing::self_regulation;
    const bool contradicts = has_edge(family, edge.regulator, edge.target, opposite(edge.sign));
    return contradicts ? Standing::contradiction : Standing::novel;
}

}  // namespace

std::size_t Link::support() const {
    return std::max<std::size_t>(papers.size(), 1);
}

const Link& EventGraph::link_of(Edge edge) const {
    edge.join = Join::by_or;
    return *std::ranges::lower_bound(links, edge, {}, &Link::edge);
}

EventGraph match_events(Model baseline, std::span<const Event> events, NewElementDefaults defaults) {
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
    for (auto& [edge, link] : links) {
        link.edge = edge;
        link.standing = standing_of(graph.family, edge);
        sort_unique(link.papers);
        graph.links.push_back(std::move(link));
    }
    graph.matches = mapped(matches, [](const auto& entry) { return entry.second; });
    return graph;
}

}  // namespace tutti
