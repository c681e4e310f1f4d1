#include <fmt/core.h>

#include <algorithm>

#include "base/core/text.hpp"
#include "features/extend/tables.hpp"

namespace tutti {
namespace {

/// Of those that meet the property, the one of least error over all.
const Candidate* best_that_meets(const ExtensionResult& result, std::size_t property) {
    const Candidate* best = nullptr;
    for (const auto& candidate : result.candidates.candidates) {
        const auto& tally = candidate.tallies[property];
        const bool meets = tally.runs > 0 &&
                           error_of(result.properties[property], tally.fraction()) <= notable_error;
        if (meets && !candidate.edges.empty() &&
            (best == nullptr || candidate.objective() < best->objective())) {
            best = &candidate;
        }
    }
    return best;
}

}  // namespace

std::vector<std::size_t> broken_properties(const ExtensionResult& result) {
    const auto& evaluation = result.evaluation.value();
    auto places = indices(result.properties.size());
    std::erase_if(places, [&](std::size_t i) {
        return misses(result.properties[i], evaluation.baseline.properties[i]) ||
               !misses(result.properties[i], evaluation.best.properties[i]);
    });
    return places;
}

std::string headline(const ExtensionResult& result) {
    const auto edges = counted(result.selection.best.size(), "edge");
    if (!result.evaluation) {
        return fmt::format("Added {}. Give --properties to have the result checked.", edges);
    }
    const auto& [baseline, best, front, explanation, folds] = *result.evaluation;
    const auto met_by = [&](const Assessment& model) {
        return std::ranges::count_if(indices(result.properties.size()), [&](std::size_t i) {
            return !misses(result.properties[i], model.properties[i]);
        });
    };
    const auto all = counted(result.properties.size(), "property", "properties");
    if (best.edges.empty()) {
        return fmt::format(
            "No extension improves on the baseline's average error of {:.3f}. It meets {} of {}.",
            baseline.scores.average_error, met_by(baseline), all);
    }
    const auto broken = broken_properties(result).size();
    return fmt::format(
        "Adding {} takes the average error from {:.3f} to {:.3f}. The model then meets {} of {}, "
        "where it met {}.{}",
        edges, baseline.scores.average_error, best.scores.average_error, met_by(best), all,
        met_by(baseline),
        broken == 0 ? "" : fmt::format(" The edges break {} that the baseline met.", broken));
}

std::string why_unmet(const ModelFamily& family, const ExtensionResult& result, std::size_t place) {
    const auto& evaluation = result.evaluation.value();
    const auto& property = result.properties[place];
    if (!misses(property, evaluation.best.properties[place])) return {};
    if (!misses(property, evaluation.baseline.properties[place])) {
        return "The baseline met it, and the added edges cost it.";
    }
    if (!evaluation.explanation.properties[place].reachable) {
        return "No usable event leads to its elements. Read more about them, or check the name "
               "matches.";
    }
    if (const auto* rival = best_that_meets(result, place)) {
        return fmt::format(
            "Another candidate met it, but lost on error and size together: {} (average error "
            "{:.3f} on {}).",
            shortened(describe(family, rival->edges), 200), rival->scores.average_error,
            counted(rival->runs(), "run"));
    }
    return "Events lead to its elements, but none of the recorded candidates met it.";
}

}  // namespace tutti
