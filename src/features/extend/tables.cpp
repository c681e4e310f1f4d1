#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/core/enum_names.hpp"
#include "base/core/text.hpp"
#include "features/common/plotted_courses.hpp"
#include "features/common/property_table.hpp"
#include "features/extend/event_tables.hpp"
#include "features/extend/method/edge_groups.hpp"
#include "features/extend/tables.hpp"

namespace tutti {
namespace {

constexpr auto status_names =
    enum_names<CandidateStatus>({{CandidateStatus::no_gain, "no gain (SPRT)"},
                                 {CandidateStatus::outscored, "outscored"},
                                 {CandidateStatus::on_front, "on the front"},
                                 {CandidateStatus::chosen, "chosen"}});

ResultTable added_edges(const EventGraph& graph, const ExtensionResult& result) {
    const auto& edges = result.selection.best;
    auto table = link_table("added_edges", graph.family,
                            mapped(edges, [&](const Edge& edge) { return graph.link_of(edge); }));
    table.add("join", edges, [](const Edge& edge) { return name_of(edge.join); });
    const auto inputs = new_inputs(graph.family, edges);
    table.add("assumption", edges, [&](const Edge& edge) {
        const bool assumed = std::ranges::binary_search(inputs, edge.regulator);
        return assumed ? graph.family[edge.regulator].variable + " is present" : "";
    });

    auto reasons =
        result.evaluation ? result.evaluation->explanation.edges : std::vector<EdgeReason>{};
    reasons.resize(edges.size(), {{}, no_number, {}});
    table.add("error_without", reasons,
              [](const EdgeReason& reason) { return reason.error_without; });
    table.add("needed_for", reasons, [&](const EdgeReason& reason) {
        return joined(names_of(result.properties, reason.breaks), "; ");
    });
    table.add("alternatives", reasons, [&](const EdgeReason& reason) {
        return describe(graph.family, reason.alternatives);
    });
    return table;
}

ResultTable edge_evidence(const EventGraph& graph, const Extension& edges) {
    struct Row {
        Edge edge;
        const Citation* citation;
    };
    std::vector<Row> rows;
    for (const auto& edge : edges) {
        for (const auto& citation : graph.link_of(edge).citations) {
            rows.push_back({edge, &citation});
        }
    }
    ResultTable table{"edge_evidence"};
    table.add("regulator", rows,
              [&](const Row& row) { return graph.family[row.edge.regulator].variable; });
    table.add("target", rows,
              [&](const Row& row) { return graph.family[row.edge.target].variable; });
    table.add("sign", rows, [](const Row& row) { return name_of(row.edge.sign); });
    table.add("statement", rows, [](const Row& row) { return row.citation->statement; });
    table.add("belief", rows,
              [](const Row& row) { return row.citation->belief.value_or(no_number); });
    table.add("source", rows, [](const Row& row) { return row.citation->source; });
    table.add("paper", rows, [](const Row& row) { return row.citation->paper; });
    table.add("sentence", rows, [](const Row& row) { return row.citation->sentence; });
    return table;
}

ResultTable property_results(const ModelFamily& family, const ExtensionResult& result,
                             const Evaluation& evaluation) {
    const auto& properties = result.properties;
    auto table = property_table("property_results", family.baseline, properties);
    add_measurements(table, "_before", properties, evaluation.baseline.properties);
    add_measurements(table, "_after", properties, evaluation.best.properties);
    const auto reasons = mapped(indices(properties.size()),
                                [&](std::size_t i) { return why_unmet(family, result, i); });
    table.add("met", reasons, [](const std::string& reason) { return reason.empty(); });
    table.add("why_unmet", reasons, [](const std::string& reason) { return reason; });
    const auto& notes = evaluation.explanation.properties;
    table.add("reachable", notes, [](const PropertyNote& note) { return note.reachable; });
    table.add("only_transient", notes, [](const PropertyNote& note) { return note.transient; });
    return table;
}

void add_scores_and_edges(ResultTable& table, const ModelFamily& family, const auto& models) {
    table.add("average_error", models, [](const auto& one) { return one.scores.average_error; });
    table.add("sigma_score", models, [](const auto& one) { return one.scores.sigma_score(); });
    table.add("delta_score", models, [](const auto& one) { return one.scores.delta_score; });
    table.add("joint_probability", models,
              [](const auto& one) { return one.scores.joint_probability; });
    table.add("node_overlap", models,
              [&](const auto& one) { return node_overlap(family, one.edges); });
    table.add("edge_count", models, [](const auto& one) { return one.edges.size(); });
    table.add("edges", models, [&](const auto& one) { return describe(family, one.edges); });
}

ResultTable front_table(const ModelFamily& family, const Evaluation& evaluation) {
    ResultTable table{"front"};
    table.add("chosen", evaluation.front,
              [&](const Assessment& one) { return one.edges == evaluation.best.edges; });
    add_scores_and_edges(table, family, evaluation.front);
    return table;
}

ResultTable candidate_table(const ModelFamily& family, std::span<const Candidate> candidates) {
    ResultTable table{"candidates"};
    table.add("origin", candidates, [](const Candidate& one) { return one.origin; });
    table.add("fate", candidates, [](const Candidate& one) {
        return status_names.at(static_cast<std::size_t>(one.status));
    });
    table.add("runs", candidates, [](const Candidate& one) { return one.runs(); });
    add_scores_and_edges(table, family, candidates);
    return table;
}

ResultTable fold_table(std::span<const Property> properties, std::span<const Fold> folds) {
    ResultTable table{"cross_validation"};
    table.add("held_out", folds,
              [&](const Fold& fold) { return joined(names_of(properties, fold.held_out), "; "); });
    table.add("edge_count", folds, [](const Fold& fold) { return fold.edges; });
    table.add("fitted_error", folds, [](const Fold& fold) { return fold.fitted_error; });
    table.add("held_out_error", folds, [](const Fold& fold) { return fold.held_out_error; });
    table.add("held_out_baseline_error", folds,
              [](const Fold& fold) { return fold.held_out_baseline_error; });
    return table;
}

ResultTable gold_table(const std::optional<GoldComparison>& gold) {
    std::vector<std::pair<const char*, Agreement>> rows;
    if (gold) rows = {{"events", gold->events}, {"entities", gold->entities}};
    ResultTable table{"gold_comparison"};
    table.add("items", rows, [](const auto& row) { return row.first; });
    table.add("selected", rows, [](const auto& row) { return row.second.selected; });
    table.add("correct", rows, [](const auto& row) { return row.second.correct; });
    table.add("findable", rows, [](const auto& row) { return row.second.findable; });
    table.add("precision", rows, [](const auto& row) { return row.second.precision(); });
    table.add("recall", rows, [](const auto& row) { return row.second.recall(); });
    return table;
}

CountMatrix tally_matrix(std::string name, const ExtensionResult& result,
                         std::uint64_t Tally::*count) {
    CountMatrix matrix{std::move(name), std::max<std::size_t>(result.properties.size(), 1)};
    for (const auto& candidate : result.candidates.candidates) {
        for (const auto& tally : candidate.tallies) {
            matrix.values.push_back(static_cast<std::int64_t>(tally.*count));
        }
    }
    return matrix;
}

}  // namespace

std::string describe(const ModelFamily& family, std::span<const Edge> edges) {
    const auto texts = mapped(edges, [&](const Edge& edge) {
        return fmt::format("{} {} {}{}", family[edge.regulator].variable,
                           edge.sign == Sign::positive ? "->" : "-|", family[edge.target].variable,
                           edge.join == Join::by_and ? " (AND)" : "");
    });
    return joined(texts, "; ");
}

std::vector<std::string> names_of(std::span<const Property> properties,
                                  const std::vector<std::size_t>& places) {
    return mapped(places, [&](std::size_t i) { return properties[i].name; });
}

Results extension_results(Provenance provenance, const EventGraph& graph,
                          std::span<const SkippedEvent> skipped, const ExtensionResult& result,
                          const std::optional<GoldComparison>& gold) {
    // Every table is written, if only with its header, so that none is left over from an earlier
    // run.
    const auto evaluation = result.evaluation.value_or(Evaluation{});
    Results results{std::move(provenance), event_tables(graph, skipped, result.selection)};
    auto& tables = results.tables;
    tables.push_back(added_edges(graph, result));
    tables.push_back(edge_evidence(graph, result.selection.best));
    tables.push_back(property_results(graph.family, result, evaluation));
    tables.push_back(front_table(graph.family, evaluation));
    tables.push_back(candidate_table(graph.family, result.candidates.candidates));
    tables.push_back(fold_table(result.properties, evaluation.folds));
    tables.push_back(gold_table(gold));
    tables.push_back(network_table(graph.family, result.selection.best));
    results.answer = headline(result);
    results.matrices.push_back(tally_matrix("candidate_successes", result, &Tally::successes));
    results.matrices.push_back(tally_matrix("candidate_runs", result, &Tally::runs));
    return results;
}

ResultTable plotted_courses(const ModelFamily& family,
                            std::span<const CourseComparison> comparisons) {
    std::vector<PlottedPoint> points;
    for (const auto& [condition, element, top_level, steps, before, after] : comparisons) {
        const auto circumstances = describe(family.baseline, condition);
        const auto panel =
            family[element].variable + (circumstances.empty() ? "" : ", " + circumstances);
        for (std::size_t i = 0; i < steps.size(); ++i) {
            if (!before.empty()) {
                points.push_back({panel, "before", top_level, steps[i], before[i]});
            }
            points.push_back({panel, "after", top_level, steps[i], after[i]});
        }
    }
    return course_table(points);
}

}  // namespace tutti
