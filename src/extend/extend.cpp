#include "tutti/extend/extend.hpp"

namespace tutti {
namespace {

std::vector<Edge> usable_edges(const EventGraph& graph, const ExtendOptions& options) {
    std::vector<Edge> edges;
    for (const auto& link : graph.links) {
        if (link.standing == Standing::novel ||
            (link.standing == Standing::contradiction && options.use_contradictions)) {
            edges.push_back(link.edge);
        }
    }
    return edges;
}

}  // namespace

ExtensionResult extend(Workers& workers, const EventGraph& graph, std::vector<Property> properties,
                       const ExtendOptions& options) {
    for (auto& property : properties) {
        if (!aim_of(property)) property.goal = 1;
    }
    Checker checker(workers, {graph.family, properties, options.seed, options.scheme});
    const auto method = options.method == Method::search ? greedy_search : accordion;
    auto selection = method(checker, graph, usable_edges(graph, options), options);

    // Errors need probabilities, and a hypothesis test gives none.
    auto sampling = options.sampling;
    if (!sampling.runs && sampling.test && !is_estimator(*sampling.test))
        sampling.runs = default_runs;
    std::vector<Variant> models(1);
    if (!selection.best.empty()) models.push_back({selection.best});
    workers.progress().begin("measuring on fresh runs");
    const auto measured = measure(checker, models, sampling);

    const auto assess = [&](const Measurements& measurements) {
        return Assessment{measurements,
                          scores_of(properties, measurements, options.tolerance).value()};
    };
    return {properties, std::move(selection), assess(measured.front()), assess(measured.back()),
            checker.trajectories()};
}

}  // namespace tutti
