#include "features/extend/method/extend.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "base/core/collections.hpp"

namespace tutti {
namespace {

Selection select_by(Method method, const Task& task) {
    switch (method) {
        case Method::search:
            return beam_search(task);
        case Method::accordion:
            return accordion(task);
        case Method::clarinet:
            return clarinet(task);
        case Method::layered:
            return layered(task);
        case Method::genetic:
            return genetic(task);
    }
    throw std::logic_error("an unknown method");
}

/// One run of a method on some properties.
struct Attempt {
    Checker checker;
    SuccessiveHalving halving;
    Task task;
    Selection selection;

    Attempt(Workers& workers, const EventGraph& graph, const EdgeChoice& choice,
            std::vector<Property> properties, const ExtensionSettings& options)
        : checker(workers, {graph.family, std::move(properties), options.seed, options.scheme}),
          halving(checker, options.tolerance),
          task{halving, graph, choice, options},
          selection(select_by(options.method, task)) {}
};

std::vector<Assessment> assess(const Task& task, const std::vector<Extension>& models) {
    // Errors need probabilities, and a hypothesis test gives none.
    auto sampling = task.options.sampling;
    if (!sampling.runs && sampling.test && !is_estimator(*sampling.test)) {
        sampling.runs = default_runs;
    }
    task.progress().begin("measuring on fresh runs");
    const auto measured =
        measure(task.halving.checker(),
                mapped(models, [](const Extension& edges) { return Variant{edges}; }), sampling);
    return mapped(indices(models.size()), [&](std::size_t i) {
        return Assessment{
            models[i], measured[i],
            scores_of(task.properties(), measured[i], task.options.tolerance).value()};
    });
}

template <class T>
std::vector<T> picked(const std::vector<T>& all, const std::vector<std::size_t>& places) {
    return mapped(places, [&](std::size_t i) { return all[i]; });
}

/// Runs the method again without each part of the properties, and measures it on that part.
std::vector<Fold> cross_validate(const Task& task, const Assessment& baseline,
                                 std::uint64_t& trajectories) {
    const auto& properties = task.properties();
    auto order = indices(properties.size());
    std::erase_if(order, [&](std::size_t i) { return properties[i].weight == 0; });
    RandomStream({task.options.seed}, RandomStream::Use::search, 0, 1).shuffle(order);

    return mapped(indices(task.options.folds), [&](std::size_t number) {
        Fold fold;
        std::vector<std::size_t> fitted;
        for (std::size_t i = 0; i < order.size(); ++i) {
            (i % task.options.folds == number ? fold.held_out : fitted).push_back(order[i]);
        }
        std::ranges::sort(fold.held_out);
        const Attempt attempt(task.halving.checker().workers(), task.graph, task.choice,
                              picked(properties, fitted), task.options);
        trajectories += attempt.checker.trajectories();

        const auto extended = assess(task, {attempt.selection.best}).front();
        const auto error = [&](const Assessment& model, const std::vector<std::size_t>& part) {
            return scores_of(picked(properties, part), picked(model.properties, part))
                .value()
                .average_error;
        };
        fold.edges = extended.edges.size();
        fold.fitted_error = error(extended, fitted);
        fold.held_out_error = error(extended, fold.held_out);
        fold.held_out_baseline_error = error(baseline, fold.held_out);
        return fold;
    });
}

Evaluation evaluate(const Task& task, const Selection& selection,
                    std::uint64_t& other_trajectories) {
    auto models = selection.front;
    if (models.empty() || !models.front().empty()) models.insert(models.begin(), Extension{});
    const auto front = assess(task, models);
    const auto& best = *std::ranges::find(front, selection.best, &Assessment::edges);
    return {front.front(), best, front,
            explain(task, best.edges, front.front().properties, best.properties),
            cross_validate(task, front.front(), other_trajectories)};
}

}  // namespace

void check_options(const ExtensionSettings& options, const EdgeChoice& choice,
                   std::span<const Property> properties) {
    if (properties.empty() && options.method != Method::clarinet &&
        options.method != Method::layered) {
        throw InputError(
            "this method chooses edges by the properties; give --properties, or use clarinet or "
            "layered");
    }
    const auto weighted =
        std::ranges::count_if(properties, [](const Property& one) { return one.weight > 0; });
    if (std::cmp_greater(options.folds, weighted)) {
        throw InputError(
            fmt::format("{} folds need as many properties; lower --folds", options.folds));
    }
    const bool capped = options.method == Method::search || options.method == Method::genetic;
    if (capped && choice.required.size() > options.search.max_edges) {
        throw InputError("more edges are required than may be added; raise --max-edges");
    }
}

ExtensionResult extend(Workers& workers, const EventGraph& graph, const EdgeChoice& choice,
                       std::vector<Property> properties, const ExtensionSettings& options) {
    for (auto& property : properties) {
        if (!aim_of(property)) property.goal = 1;
    }

    Attempt attempt(workers, graph, choice, properties, options);
    ExtensionResult result{properties,
                           attempt.selection,
                           attempt.halving.take_log(),
                           {},
                           attempt.checker.trajectories()};
    for (auto& candidate : result.candidates.candidates) {
        if (std::ranges::count(result.selection.front, candidate.edges) == 0) continue;
        candidate.status = candidate.edges == result.selection.best ? CandidateStatus::chosen
                                                                    : CandidateStatus::on_front;
    }
    if (!properties.empty()) {
        result.evaluation = evaluate(attempt.task, result.selection, result.trajectories);
    }
    result.trajectories += attempt.checker.trajectories();
    return result;
}

}  // namespace tutti
