#include "tutti/graph/louvain.hpp"

#include <igraph.h>

#include <algorithm>
#include <memory>
#include <mutex>
#include <stdexcept>

#include "tutti/core/collections.hpp"

namespace tutti {
namespace {

void check(igraph_error_t status) {
    if (status != IGRAPH_SUCCESS) throw std::runtime_error(igraph_strerror(status));
}

template <class T>
auto releasing(T& object, void (*destroy)(T*)) {
    return std::unique_ptr<T, void (*)(T*)>(&object, destroy);
}

}  // namespace

Partition louvain(std::size_t nodes, std::span<const WeightedLink> links, std::uint64_t seed) {
    Partition best{indices(nodes), 0};
    // Without any weight, modularity is undefined.
    if (std::ranges::none_of(links, [](const WeightedLink& link) { return link.weight > 0; })) {
        return best;
    }

    std::vector<igraph_integer_t> ends;
    for (const auto& link : links) append(ends, std::array{link.first, link.second});
    const auto weights = mapped(links, [](const WeightedLink& link) { return link.weight; });
    igraph_vector_int_t ends_view;
    igraph_vector_t weights_view;
    igraph_vector_int_view(&ends_view, ends.data(), static_cast<igraph_integer_t>(ends.size()));
    igraph_vector_view(&weights_view, weights.data(),
                       static_cast<igraph_integer_t>(weights.size()));

    static std::mutex igraph_is_not_thread_safe;
    const std::lock_guard lock(igraph_is_not_thread_safe);
    // By default igraph aborts the program on any error.
    igraph_set_error_handler(igraph_error_handler_ignore);
    igraph_t graph;
    check(
        igraph_create(&graph, &ends_view, static_cast<igraph_integer_t>(nodes), IGRAPH_UNDIRECTED));
    const auto graph_owner = releasing(graph, igraph_destroy);
    igraph_vector_int_t membership;
    check(igraph_vector_int_init(&membership, 0));
    const auto membership_owner = releasing(membership, igraph_vector_int_destroy);

    check(igraph_rng_seed(igraph_rng_default(), seed));
    constexpr int attempts = 5;
    for (int attempt = 0; attempt < attempts; ++attempt) {
        double modularity = 0;
        check(igraph_community_multilevel(&graph, &weights_view, 1, &membership, nullptr, nullptr));
        check(igraph_modularity(&graph, &membership, &weights_view, 1, IGRAPH_UNDIRECTED,
                                &modularity));
        if (attempt == 0 || modularity > best.modularity + 1e-12) {
            best = {{VECTOR(membership), VECTOR(membership) + nodes}, modularity};
        }
    }
    return best;
}

}  // namespace tutti
