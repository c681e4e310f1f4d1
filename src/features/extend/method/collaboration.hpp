#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "features/extend/method/event_graph.hpp"
#include "features/extend/method/settings.hpp"

// CLARINET (Ahmed, Telmer and Miskov-Zivanov 2021). Its events are the links of an event graph,
// and two of them collaborate if a paper reports both.
namespace tutti {

struct EventStanding {
    std::size_t degree = 0;
    std::optional<int> frequency_class;  ///< 0 for the most frequent
    bool kept = false;
    std::optional<std::size_t> cluster;
    bool on_return_path = false;
};

struct EventPair {
    std::size_t first;
    std::size_t second;
    std::size_t papers;
    int frequency_class = 0;
    double inverse_frequency = 0;
};

struct EventCluster {
    std::vector<std::size_t> events;
    double mean_frequency_class = 0;
    double mean_inverse_frequency = 0;
    double node_overlap = 0;
    bool on_return_path = false;
    bool selected = false;  ///< by the paper's rule
    std::size_t rank = 0;   ///< from 1
};

struct Collaboration {
    int threshold = 0;
    std::vector<EventStanding> events;  ///< by link
    std::vector<EventPair> pairs;       ///< among the kept events
    double modularity = 0;
    std::vector<EventCluster> clusters;  ///< largest first
};

/// Weighs and filters the events, leaving the clusters empty.
Collaboration collaboration_graph(const EventGraph& graph, const ClarinetOptions& options);

/// Adds the clusters, with their scores, the selection and a ranking.
void cluster_events(Collaboration& collaboration, const EventGraph& graph,
                    const ClarinetOptions& options, Seed seed);

}  // namespace tutti
