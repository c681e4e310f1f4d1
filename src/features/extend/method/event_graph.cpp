#include "features/extend/method/event_graph.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/core/collections.hpp"
#include "base/core/name_key.hpp"
#include "base/core/text.hpp"

namespace tutti {
namespace {

constexpr std::string_view newcomer_ending = "_ext";

/// By name and id.
using Matches = std::map<std::pair<std::string_view, std::string_view>, NameMatch>;

/// Also adds the newcomers to the family.
Matches match_entities(ModelFamily& family, std::span<const Event> events,
                       const Vocabulary& vocabulary) {
    Matches matches;
    for (const auto& event : events) {
        for (const auto* entity : {&event.regulator, &event.regulated}) {
            auto& match = matches[{entity->name, entity->id}];
            if (match.mentions++ == 0 || entity->type > match.entity.type) match.entity = *entity;
        }
    }
    const Matcher matcher(family.baseline, vocabulary);
    std::map<std::string, std::vector<NameMatch*>> new_by_key;
    for (auto& [spelling, match] : matches) {
        const auto [by, elements] = matcher.find(match.entity);
        match.by = by;
        if (elements.empty()) {
            new_by_key[matcher.new_key(match.entity)].push_back(&match);
        } else {
            match.element = elements.front();
            match.rivals.assign(elements.begin() + 1, elements.end());
        }
    }
    const NameIndex taken(variables_of(family.baseline));
    for (const auto& [key, spellings] : new_by_key) {
        for (auto* match : spellings) match->element = ElementId(family.size());
        auto variable = key + std::string(newcomer_ending);
        while (taken.find(variable)) variable += newcomer_ending;
        const auto& usual = std::ranges::max(spellings, {}, &NameMatch::mentions)->entity;
        auto& newcomer = family.newcomers.emplace_back(Element{variable, {usual.name, usual.type}});
        if (!usual.id.empty()) newcomer.identity.ids.push_back(usual.id);
    }
    return matches;
}

Standing standing_of(const ModelFamily& family, const EventClassifier& classifier,
                     const Edge& edge) {
    if (classifier.has_edge(edge.regulator, edge.target, edge.sign)) return Standing::known;
    const auto is_unnamed = [&](ElementId id) {
        return family.is_new(id) && means_nothing(family[id].identity.name);
    };
    if (is_unnamed(edge.regulator) || is_unnamed(edge.target)) return Standing::unnamed;
    if (edge.regulator == edge.target) return Standing::self_regulation;
    if (family[edge.target].table) return Standing::into_truth_table;
    return classifier.has_edge(edge.regulator, edge.target, opposite(edge.sign))
               ? Standing::contradiction
               : Standing::novel;
}

void add_report(Link& link, const Event& event, double highest_score) {
    ++link.reports;
    append(link.papers, event.papers);
    append(link.sentences, event.sentences);
    sort_unique(link.sentences);
    link.sentences.resize(std::min(link.sentences.size(), most_sentences));
    for (auto& citation : citations_of(event)) {
        if (citation.belief) *citation.belief /= highest_score;
        link.citations.push_back(std::move(citation));
    }
    keep_best(link.citations);
    if (event.score) link.belief = std::max(link.belief.value_or(0), *event.score / highest_score);
}

bool is_process(const Entity& entity) {
    return name_key(entity.type).find("PROCESS") != std::string::npos;
}

DirectionCheck check_direction(std::span<const Event> events, std::span<const Link> links,
                               const EventClassifier& classifier) {
    DirectionCheck check{.edges = links.size()};
    for (const auto& event : events) {
        const bool from_process = is_process(event.regulator);
        if (from_process == is_process(event.regulated)) continue;
        ++(from_process ? check.from_processes : check.onto_processes);
    }
    for (const auto& link : links) {
        const auto& [target, sign, regulator, join] = link.edge;
        const bool along = classifier.has_edge(regulator, target, sign);
        if (along != classifier.has_edge(target, regulator, sign)) {
            ++(along ? check.along_model : check.against_model);
        }
    }
    return check;
}

/// The variable without its ending, unless the baseline has that name.
std::string bare_name(const NameIndex& taken, const Element& newcomer) {
    const auto bare = newcomer.variable.substr(0, newcomer.variable.find(newcomer_ending));
    return taken.find(bare) || std::ranges::none_of(bare, is_letter) ? newcomer.variable : bare;
}

}  // namespace

double Link::support() const {
    const auto sources = static_cast<double>(std::max<std::size_t>(papers.size(), 1));
    return belief.value_or(1) * (1 - std::exp2(-sources));
}

bool DirectionCheck::looks_reversed() const {
    const auto right = static_cast<double>(along_model + onto_processes);
    const auto wrong = static_cast<double>(against_model + from_processes);
    // Twice as many, two standard errors more than an even split would give, and a tenth of all.
    return wrong > 2 * right && wrong - right > 2 * std::sqrt(right + wrong) &&
           10 * wrong >= static_cast<double>(edges);
}

const Link* EventGraph::find(Edge edge) const {
    edge.join = Join::by_or;
    const auto found = std::ranges::lower_bound(links, edge, {}, &Link::edge);
    return found != links.end() && found->edge == edge ? &*found : nullptr;
}

EventGraph match_events(Model baseline, std::span<const Event> given, NewElementDefaults defaults,
                        const Vocabulary& vocabulary) {
    const auto events = Matcher(baseline, vocabulary).with_lists_split(given);
    EventGraph graph{{std::move(baseline), {}, defaults}};
    const auto matches = match_entities(graph.family, events, vocabulary);
    graph.matches = mapped(matches, [](const auto& entry) { return entry.second; });

    // Scores above 1 are no beliefs, and count in proportion to the highest.
    double highest_score = 1;
    for (const auto& event : events) {
        highest_score = std::max(highest_score, event.score.value_or(0));
    }

    std::map<const NameMatch*, std::size_t> places;
    for (const auto& entry : matches) places.emplace(&entry.second, places.size());

    EventClassifier classifier(graph.family);
    std::map<Edge, Link> links;
    for (const auto& event : events) {
        const auto& target = matches.at({event.regulated.name, event.regulated.id});
        const auto& regulator = matches.at({event.regulator.name, event.regulator.id});
        const Edge edge{target.element, event.sign, regulator.element};
        auto& link = links[edge];
        for (const auto* match : {&regulator, &target}) {
            if (is_loose(match->by)) link.loose_matches.push_back(places.at(match));
        }
        link.kind = std::min(link.kind, classifier.classify(edge, event));
        add_report(link, event, highest_score);
    }
    for (auto& [edge, link] : links) {
        link.edge = edge;
        link.standing = standing_of(graph.family, classifier, edge);
        sort_unique(link.papers);
        sort_unique(link.loose_matches);
        graph.links.push_back(std::move(link));
    }
    graph.direction = check_direction(events, graph.links, classifier);
    return graph;
}

Model observable_elements(const ModelFamily& family) {
    const NameIndex taken(variables_of(family.baseline));
    auto model = family.baseline;
    for (auto newcomer : family.newcomers) {
        newcomer.variable = bare_name(taken, newcomer);
        newcomer.levels = family.defaults.levels;
        model.elements.push_back(std::move(newcomer));
    }
    return model;
}

void name_observed_newcomers(ModelFamily& family, std::span<const Property> properties) {
    const NameIndex taken(variables_of(family.baseline));
    for (const auto& property : properties) {
        for (const auto id : elements_in(property.formula)) {
            if (id < family.baseline.size()) continue;
            auto& newcomer = family.newcomers[id - family.baseline.size()];
            newcomer.variable = bare_name(taken, newcomer);
        }
    }
}

}  // namespace tutti
