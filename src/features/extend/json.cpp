#include <algorithm>

#include "features/common/property_printing.hpp"
#include "features/extend/answer.hpp"
#include "features/extend/tables.hpp"

namespace tutti {
namespace {

Json edges_json(const EventGraph& graph, std::span<const Edge> edges) {
    return mapped(edges, [&](const Edge& edge) {
        return Json{{"regulator", graph.family[edge.regulator].variable},
                    {"target", graph.family[edge.target].variable},
                    {"sign", name_of(edge.sign)},
                    {"join", name_of(edge.join)},
                    {"papers", graph.link_of(edge).papers},
                    {"loose_matches", loose_matches(graph, edge)}};
    });
}

Json assessment_json(std::span<const Property> properties, const Assessment& assessment) {
    return {{"average_error", assessment.scores.average_error},
            {"sigma_score", assessment.scores.sigma_score()},
            {"delta_score", assessment.scores.delta_score},
            {"joint_probability", assessment.scores.joint_probability},
            {"properties", properties_json(properties, assessment.properties)}};
}

void add_evaluation(Json& json, const EventGraph& graph, std::span<const Property> properties,
                    const Evaluation& evaluation) {
    const auto& explanation = evaluation.explanation;
    json["baseline"] = assessment_json(properties, evaluation.baseline);
    auto& best = json["best"];
    best.update(assessment_json(properties, evaluation.best));
    for (std::size_t i = 0; i < explanation.edges.size(); ++i) {
        best["added"][i]["needed_for"] = names_of(properties, explanation.edges[i].breaks);
        best["added"][i]["alternatives"] = edges_json(graph, explanation.edges[i].alternatives);
    }
    for (std::size_t i = 0; i < properties.size(); ++i) {
        best["properties"][i]["reachable"] = explanation.properties[i].reachable;
        best["properties"][i]["only_transient"] = explanation.properties[i].transient;
    }
    json["floor"] = explanation.floor;
    json["front"] = mapped(evaluation.front, [&](const Assessment& one) {
        return Json{{"average_error", one.scores.average_error},
                    {"added", edges_json(graph, one.edges)}};
    });
    for (const auto& fold : evaluation.folds) {
        json["folds"].push_back({{"held_out", names_of(properties, fold.held_out)},
                                 {"fitted_error", fold.fitted_error},
                                 {"held_out_error", fold.held_out_error},
                                 {"held_out_baseline_error", fold.held_out_baseline_error}});
    }
}

}  // namespace

Json as_json(const ExtendAnswer& answer) {
    const auto& graph = answer.graph;
    const auto& result = answer.result;
    const auto& edges = result.selection.best;
    Json json{{"baseline", Json::object()},
              {"best",
               {{"model", answer.model_path.string()},
                {"added", edges_json(graph, edges)},
                {"new_inputs", mapped(new_inputs(graph.family, edges),
                                      [&](ElementId id) { return graph.family[id].variable; })}}},
              {"more_edges_would_help", result.selection.more_edges_would_help},
              {"events", answer.events.events.size()},
              {"skipped_events", answer.events.skipped.size()},
              {"events_look_reversed", graph.direction.looks_reversed()},
              {"ambiguous_names", answer.ambiguous_names()},
              {"candidates", result.candidates.scored},
              {"trajectories", result.trajectories},
              {"selecting_trajectories", result.selecting_trajectories}};
    for (const auto category : {EventCategory::extension, EventCategory::corroboration,
                                EventCategory::contradiction, EventCategory::flagged}) {
        json["edges_by_category"][std::string(name_of(category))] = answer.count(category);
    }
    if (result.evaluation) {
        add_evaluation(json, graph, result.properties, *result.evaluation);
        json["best"]["broken"] = names_of(result.properties, broken_properties(result));
    }
    if (const auto& gold = answer.gold) {
        json["gold"] = {{"event_precision", gold->events.precision()},
                        {"event_recall", gold->events.recall()},
                        {"entity_precision", gold->entities.precision()},
                        {"entity_recall", gold->entities.recall()}};
    }
    return json;
}

}  // namespace tutti
