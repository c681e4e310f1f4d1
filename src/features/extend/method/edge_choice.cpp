#include "features/extend/method/edge_choice.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/core/collections.hpp"
#include "base/core/gene_names.hpp"
#include "base/core/text.hpp"

namespace tutti {
namespace {

std::optional<ElementId> end_named(std::string_view name, const EventGraph& graph) {
    if (name == "*") return std::nullopt;
    for (std::size_t id = 0; id < graph.family.size(); ++id) {
        if (graph.family[ElementId(id)].variable == name) return ElementId(id);
    }
    for (const auto& match : graph.matches) {
        if (match.entity.name == name) return match.element;
    }
    const auto key = gene_key(name);
    for (const auto& match : graph.matches) {
        if (gene_key(match.entity.name) == key) return match.element;
    }
    return find_element(graph.family.baseline, name);
}

EdgePattern parse_pattern(std::string_view text, const EventGraph& graph) {
    const auto arrow = std::min(text.find("->"), text.find("-|"));
    if (arrow == std::string_view::npos) {
        throw InputError(
            fmt::format("{} is no edge; write 'A -> B' or 'A -| B', in quotes", excerpt(text)));
    }
    constexpr std::string_view by_and = "(AND)";
    auto target = text.substr(arrow + 2);
    const bool joined_by_and = upper_case(target).ends_with(by_and);
    if (joined_by_and) target.remove_suffix(by_and.size());
    return {end_named(trim(text.substr(0, arrow)), graph), end_named(trim(target), graph),
            text[arrow + 1] == '>' ? Sign::positive : Sign::negative,
            joined_by_and ? Join::by_and : Join::by_or};
}

}  // namespace

bool EdgePattern::matches(const Edge& edge) const {
    return sign == edge.sign && regulator.value_or(edge.regulator) == edge.regulator &&
           target.value_or(edge.target) == edge.target;
}

std::vector<EdgePattern> parse_edge_patterns(std::string_view text, const EventGraph& graph) {
    return mapped(split(text, ";\n"),
                  [&](std::string_view one) { return parse_pattern(one, graph); });
}

bool is_outvoted(const EventGraph& graph, const Link& link) {
    const auto* rival =
        graph.find({link.edge.target, opposite(link.edge.sign), link.edge.regulator});
    return rival != nullptr &&
           rival->papers.size() >= 3 * std::max<std::size_t>(link.papers.size(), 1);
}

EdgeChoice choose_edges(EventGraph& graph, const std::vector<EdgePattern>& required,
                        const std::vector<EdgePattern>& forbidden, Contradictions contradictions) {
    const auto among = [](const std::vector<EdgePattern>& patterns, const Edge& edge) {
        return std::ranges::any_of(
            patterns, [&](const EdgePattern& pattern) { return pattern.matches(edge); });
    };
    EdgeChoice choice;
    for (const auto& [regulator, target, sign, join] : required) {
        if (!regulator || !target) {
            throw InputError("a required edge needs both its ends; '*' is for forbidding");
        }
        const Edge edge{*target, sign, *regulator};
        if (among(forbidden, edge)) {
            throw InputError("an edge is both required and forbidden; drop one of the two");
        }
        if (graph.family[*target].table) {
            throw InputError(
                fmt::format("'{}' has a truth table, which no edge can join; give it rules",
                            graph.family[*target].variable));
        }
        if (graph.find(edge) == nullptr) {
            const auto kind = EventClassifier(graph.family).classify(edge, {});
            graph.links.insert(std::ranges::lower_bound(graph.links, edge, {}, &Link::edge),
                               {edge, Standing::novel, kind});
        }
        choice.required.push_back({*target, sign, *regulator, join});
    }
    sort_unique(choice.required);

    for (const auto& link : graph.links) {
        const bool doubted = link.standing == Standing::contradiction ||
                             (link.standing == Standing::novel && is_outvoted(graph, link));
        const bool fit =
            doubted ? contradictions == Contradictions::use : link.standing == Standing::novel;
        if (fit && !among(required, link.edge) && !among(forbidden, link.edge)) {
            choice.usable.push_back(link.edge);
        }
    }
    return choice;
}

}  // namespace tutti
