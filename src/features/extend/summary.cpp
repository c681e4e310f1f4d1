#include <fmt/core.h>

#include <algorithm>

#include "base/core/text.hpp"
#include "features/common/property_printing.hpp"
#include "features/extend/answer.hpp"
#include "features/extend/tables.hpp"

namespace tutti {
namespace {

std::string limits_of(const ExtensionResult& result) {
    if (!result.evaluation) return {};
    const auto& explanation = result.evaluation->explanation;
    std::string text;
    if (explanation.floor >= 0.0005) {
        text += fmt::format(
            "With these events it cannot fall below {:.3f}, the share of the properties that none "
            "reaches.\n",
            explanation.floor);
    }
    if (result.selection.more_edges_would_help) {
        text += "More edges would help; raise --max-edges.\n";
    }
    return text;
}

Rows edge_rows(const EventGraph& graph, const ExtensionResult& result) {
    const auto& edges = result.selection.best;
    const auto inputs = new_inputs(graph.family, edges);
    return mapped(indices(edges.size()), [&](std::size_t i) {
        const auto& link = graph.link_of(edges[i]);
        std::vector<std::string> remarks;
        if (result.evaluation && !result.evaluation->explanation.edges.empty()) {
            const auto& reason = result.evaluation->explanation.edges[i];
            if (!reason.breaks.empty()) {
                remarks.push_back(
                    "needed for " +
                    shortened(joined(names_of(result.properties, reason.breaks), ", "), 48));
            }
            if (!reason.alternatives.empty()) {
                remarks.push_back("or " +
                                  describe(graph.family, std::span(reason.alternatives).first(1)));
            }
        }
        append(remarks, loose_matches(graph, edges[i]));
        if (std::ranges::binary_search(inputs, edges[i].regulator)) {
            remarks.push_back(fmt::format("assumes that {} is present",
                                          graph.family[edges[i].regulator].variable));
        }
        return std::vector{describe(graph.family, std::span(edges).subspan(i, 1)),
                           link.papers.empty() ? counted(link.reports, "report")
                                               : counted(link.papers.size(), "paper"),
                           joined(remarks, "; ")};
    });
}

std::string property_sections(const ModelFamily& family, std::span<const Property> properties,
                              const Evaluation& evaluation) {
    Rows met;
    Rows broken;
    Rows unmet;
    std::vector<std::size_t> transient;
    std::string notes;
    for (std::size_t i = 0; i < properties.size(); ++i) {
        const auto& property = properties[i];
        const auto& before = evaluation.baseline.properties[i];
        const auto& after = evaluation.best.properties[i];
        const auto& note = evaluation.explanation.properties[i];
        if (note.transient) transient.push_back(i);
        for (const auto id : elements_in(property.formula)) {
            if (id < family.baseline.size()) continue;
            notes += fmt::format(
                "{} cannot be evaluated without {}, which the baseline lacks; there it counts as "
                "never holding.\n",
                excerpt(property.name), family[ElementId(id)].variable);
        }
        if (!misses(property, before) && !misses(property, after)) continue;
        auto& missed = misses(property, before) ? unmet : broken;
        (misses(property, after) ? missed : met)
            .push_back({property.name, property.text,
                        fmt::format("{:.3f} -> {}", before.probability, with_interval(after)),
                        verdict_of(property, after), note.reachable ? "" : "no event reaches it"});
    }
    if (!transient.empty()) {
        notes += fmt::format(
            "Met only by how runs begin, and lost later: {}. G[from,to] asks for a lasting "
            "level.\n",
            shortened(joined(names_of(properties, transient), ", "), 200));
    }
    notes += random_start_note(family.baseline, conditions_of(properties));
    return section("Now met", met) + section("Broken: met before, and no longer", broken) +
           section("Not met", unmet) + (notes.empty() ? "" : '\n' + notes);
}

std::string front_line(const Evaluation& evaluation) {
    if (evaluation.front.size() <= 2) return {};
    const auto points = mapped(evaluation.front, [](const Assessment& one) {
        return fmt::format("{}: {:.3f}", one.edges.size(), one.scores.average_error);
    });
    return fmt::format("Error by number of edges: {}.\n", joined(points, ", "));
}

std::string fold_line(std::span<const Fold> folds) {
    if (folds.empty()) return {};
    const auto mean = [&](double Fold::*error) {
        double sum = 0;
        for (const auto& fold : folds) sum += fold.*error;
        return sum / static_cast<double>(folds.size());
    };
    return fmt::format(
        "Over {} folds the error is {:.3f} on the fitted properties and {:.3f} on those held out, "
        "where the baseline has {:.3f}.\n",
        folds.size(), mean(&Fold::fitted_error), mean(&Fold::held_out_error),
        mean(&Fold::held_out_baseline_error));
}

std::string event_lines(const ExtendAnswer& answer) {
    const auto& graph = answer.graph;
    auto text = fmt::format(
        "{} gave {}: {} extend the model, {} corroborate it, {} contradict it, {} flagged.\n",
        counted(answer.events.events.size(), "event"), counted(graph.links.size(), "edge"),
        answer.count(EventCategory::extension), answer.count(EventCategory::corroboration),
        answer.count(EventCategory::contradiction), answer.count(EventCategory::flagged));
    if (const auto& check = graph.direction; check.looks_reversed()) {
        text += fmt::format(
            "The events look reversed: {} run against the model's edges and {} along them; {} "
            "start at a process and {} end at one. --swap-events turns them round.\n",
            check.against_model, check.along_model, check.from_processes, check.onto_processes);
    }
    if (!answer.events.skipped.empty()) {
        text += fmt::format("Skipped {}; skipped_events.tsv gives the reasons.\n",
                            counted(answer.events.skipped.size(), "event"));
    }
    if (const auto ambiguous = answer.ambiguous_names(); ambiguous > 0) {
        text += fmt::format(
            "{} could mean several elements; see name_matches.tsv, and settle them with --names.\n",
            counted(ambiguous, "name"));
    }
    if (const auto& collaboration = answer.result.selection.collaboration) {
        const auto selected =
            std::ranges::count(collaboration->clusters, true, &EventCluster::selected);
        text += fmt::format("CLARINET's rule selects {} of {}{}.\n", selected,
                            counted(collaboration->clusters.size(), "cluster"),
                            selected == 0 && !collaboration->clusters.empty()
                                ? ", so the first of the ranking is used"
                                : "");
    }
    return text;
}

std::string gold_line(const GoldComparison& gold) {
    const auto part = [](const Agreement& agreement, const char* items) {
        return fmt::format("{} of the {} chosen {} are in it, of {} that could be found",
                           agreement.correct, agreement.selected, items, agreement.findable);
    };
    return fmt::format("Gold model: {}; {}.\n", part(gold.events, "events"),
                       part(gold.entities, "entities"));
}

}  // namespace

std::vector<std::string> loose_matches(const EventGraph& graph, const Edge& edge) {
    return mapped(graph.link_of(edge).loose_matches, [&](std::size_t i) {
        const auto& match = graph.matches[i];
        return fmt::format("{} taken as {}, by {}", match.entity.name,
                           graph.family[match.element].variable, name_of(match.by));
    });
}

std::string as_text(const ExtendAnswer& answer) {
    const auto& result = answer.result;
    auto text = headline(result) + '\n' + limits_of(result) +
                section("Added", edge_rows(answer.graph, result));
    if (result.evaluation) {
        text += property_sections(answer.graph.family, result.properties, *result.evaluation);
    }
    text += '\n';
    if (result.evaluation) {
        text += front_line(*result.evaluation) + fold_line(result.evaluation->folds);
    }
    if (answer.gold) text += gold_line(*answer.gold);
    text += event_lines(answer);
    if (result.candidates.scored > 0) {
        text += fmt::format("Scored {} on {}.\n", counted(result.candidates.scored, "candidate"),
                            counted(result.trajectories, "trajectory", "trajectories"));
    }
    return text + fmt::format("Wrote {} and, beside it, report.html and the tables.\n",
                              answer.model_path.string());
}

}  // namespace tutti
