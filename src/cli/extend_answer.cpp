#include "cli/extend_answer.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/printing.hpp"
#include "tutti/core/text.hpp"
#include "tutti/results/tables.hpp"

namespace tutti {
namespace {

Rows edge_rows(const EventGraph& graph, const Extension& edges) {
    const auto inputs = new_inputs(graph.family, edges);
    return mapped(edges, [&](const Edge& edge) {
        const auto& link = graph.link_of(edge);
        const bool assumed = std::ranges::binary_search(inputs, edge.regulator);
        return std::vector{describe(graph.family, edge),
                           link.papers.empty() ? counted(link.reports, "report")
                                               : counted(link.papers.size(), "paper"),
                           assumed ? fmt::format("assumes that {} is present",
                                                 graph.family[edge.regulator].variable)
                                   : ""};
    });
}

std::string property_sections(const ExtensionResult& result) {
    constexpr double notable = 0.05;
    Rows met;
    Rows unmet;
    for (std::size_t i = 0; i < result.properties.size(); ++i) {
        const auto& property = result.properties[i];
        const auto& before = result.baseline.properties[i];
        const auto& after = result.best.properties[i];
        const auto misses = [&](const Measurement& measured) {
            return error_of(property, measured.probability) > notable ||
                   (property.threshold && measured.accepted == false);
        };
        if (!misses(before) && !misses(after)) continue;
        (misses(after) ? unmet : met)
            .push_back({property.name, property.text,
                        fmt::format("{:.3f} -> {}", before.probability, with_interval(after)),
                        verdict_of(property, after)});
    }
    return section("Now met", met) + section("Not met", unmet);
}

std::string absence_notes(const ModelFamily& family, const ExtensionResult& result) {
    std::string notes;
    for (const auto& property : result.properties) {
        const auto ids = elements_in(property.formula);
        const auto absent =
            std::ranges::find_if(ids, [&](std::size_t id) { return family.is_new(ElementId(id)); });
        if (absent == ids.end()) continue;
        notes += fmt::format(
            "{} cannot be evaluated without {}, which the baseline lacks; there it counts as never "
            "holding.\n",
            excerpt(property.name), family[ElementId(*absent)].variable);
    }
    return notes;
}

std::string event_line(const EventList& events, const EventGraph& graph) {
    const auto count = [&](Standing standing) {
        return std::ranges::count(graph.links, standing, &Link::standing);
    };
    return fmt::format(
        "{} gave {}: {} novel, {} known, {} contradicting the model, {} self-regulating.\n",
        counted(events.events.size(), "event"), counted(graph.links.size(), "edge"),
        count(Standing::novel), count(Standing::known), count(Standing::contradiction),
        count(Standing::self_regulation));
}

Json assessment_json(const ExtensionResult& result, const Assessment& assessment) {
    return {{"average_error", assessment.scores.average_error},
            {"sigma_score", assessment.scores.sigma_score()},
            {"delta_score", assessment.scores.delta_score},
            {"joint_probability", assessment.scores.joint_probability},
            {"properties", properties_json(result.properties, assessment.properties)}};
}

}  // namespace

std::string ExtendAnswer::as_text() const {
    const auto& selection = result.selection;
    const double before = result.baseline.scores.average_error;
    auto text =
        selection.best.empty()
            ? fmt::format("No extension improves on the baseline's average error of {:.3f}.\n",
                          before)
            : fmt::format("Adding {} takes the average error from {:.3f} to {:.3f}.\n",
                          counted(selection.best.size(), "edge"), before,
                          result.best.scores.average_error);
    if (selection.more_edges_would_help) text += "More edges would help; raise --max-edges.\n";
    text += section("Added", edge_rows(graph, selection.best)) + property_sections(result);
    text += absence_notes(graph.family, result) +
            random_start_note(graph.family.baseline, conditions_of(result.properties));
    text += '\n' + event_line(events, graph);
    if (!events.skipped.empty()) {
        text += fmt::format("Skipped {} without a name or a known sign; see skipped_events.tsv.\n",
                            counted(events.skipped.size(), "event"));
    }
    return text + fmt::format(
                      "Scored {} on {}.\nWrote {}; check the name matches in name_matches.tsv "
                      "beside it.\n",
                      counted(selection.candidates.size(), "candidate"),
                      counted(result.trajectories, "trajectory", "trajectories"),
                      model_path.string());
}

std::string ExtendAnswer::as_json() const {
    const auto& family = graph.family;
    const auto& edges = result.selection.best;
    auto best = assessment_json(result, result.best);
    best["added"] = mapped(edges, [&](const Edge& edge) {
        return Json{{"regulator", family[edge.regulator].variable},
                    {"target", family[edge.target].variable},
                    {"sign", name_of(edge.sign)},
                    {"join", edge.join == Join::by_or ? "OR" : "AND"},
                    {"papers", graph.link_of(edge).papers}};
    });
    best["new_inputs"] =
        mapped(new_inputs(family, edges), [&](ElementId id) { return family[id].variable; });
    best["model"] = model_path.string();
    return print_json({{"baseline", assessment_json(result, result.baseline)},
                       {"best", best},
                       {"more_edges_would_help", result.selection.more_edges_would_help},
                       {"events", events.events.size()},
                       {"skipped_events", events.skipped.size()},
                       {"candidates", result.selection.candidates.size()},
                       {"trajectories", result.trajectories}});
}

}  // namespace tutti
