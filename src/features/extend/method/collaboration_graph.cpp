#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "base/core/collections.hpp"
#include "features/extend/method/collaboration.hpp"

namespace tutti {
namespace {

constexpr std::size_t most_pairs = 10'000'000;

/// floor(0.5 - log2(frequency / highest)), in integers.
int frequency_class(std::size_t frequency, std::size_t highest) {
    int rarity = 0;
    for (auto bound = 2 * frequency * frequency; bound < highest * highest; bound *= 4) ++rarity;
    return rarity;
}

using EventsByPaper = std::map<std::string_view, std::vector<std::size_t>>;

EventsByPaper events_by_paper(const EventGraph& graph, const auto& wanted) {
    EventsByPaper by_paper;
    for (std::size_t event = 0; event < graph.links.size(); ++event) {
        if (!wanted(event)) continue;
        for (const auto& paper : graph.links[event].papers) by_paper[paper].push_back(event);
    }
    return by_paper;
}

/// Events with the same papers have the same neighbours, so no paper's clique is ever built.
std::vector<std::size_t> degrees_of(const EventGraph& graph) {
    const auto by_paper = events_by_paper(graph, [](std::size_t) { return true; });
    std::map<std::vector<std::string>, std::size_t> by_papers{{{}, 0}};
    std::vector<std::size_t> last_seen(graph.links.size());
    return mapped(graph.links, [&](const Link& link) {
        const auto [entry, is_new] = by_papers.try_emplace(link.papers, 0);
        if (!is_new) return entry->second;
        std::size_t reached = 0;
        for (const auto& paper : link.papers) {
            for (const auto event : by_paper.at(paper)) {
                if (std::exchange(last_seen[event], by_papers.size()) != by_papers.size()) {
                    ++reached;
                }
            }
        }
        return entry->second = reached - 1;
    });
}

std::vector<EventPair> pairs_among_kept(const EventGraph& graph,
                                        const std::vector<EventStanding>& events) {
    const auto by_paper =
        events_by_paper(graph, [&](std::size_t event) { return events[event].kept; });
    std::vector<EventPair> pairs;
    for (std::size_t first = 0; first < events.size(); ++first) {
        if (!events[first].kept) continue;
        std::map<std::size_t, std::size_t> shared_papers;
        for (const auto& paper : graph.links[first].papers) {
            const auto& others = by_paper.at(paper);
            for (auto second = std::ranges::upper_bound(others, first); second != others.end();
                 ++second) {
                ++shared_papers[*second];
            }
        }
        for (const auto& [second, papers] : shared_papers) pairs.push_back({first, second, papers});
        if (pairs.size() > most_pairs) {
            throw InputError(
                "over 10 million pairs of events share a paper; lower --fc-threshold, or use "
                "--method search");
        }
    }
    return pairs;
}

void weigh(std::vector<EventPair>& pairs, const EventGraph& graph) {
    if (pairs.empty()) return;
    double occurrences = 0;
    for (const auto& link : graph.links) occurrences += static_cast<double>(link.reports);
    const auto rarity = mapped(graph.links, [&](const Link& link) {
        return std::log(occurrences / static_cast<double>(link.reports));
    });
    const auto highest = std::ranges::max(pairs, {}, &EventPair::papers).papers;
    for (auto& pair : pairs) {
        pair.frequency_class = frequency_class(pair.papers, highest);
        pair.inverse_frequency =
            static_cast<double>(pair.papers) * (rarity[pair.first] + rarity[pair.second]);
    }
}

}  // namespace

Collaboration collaboration_graph(const EventGraph& graph, const ClarinetOptions& options) {
    const auto degrees = degrees_of(graph);
    const auto frequencies =
        options.frequency == ClarinetOptions::Frequency::degree
            ? degrees
            : mapped(graph.links, [](const Link& link) { return link.reports; });
    const auto highest = frequencies.empty() ? 0 : std::ranges::max(frequencies);

    Collaboration result;
    double class_sum = 0;
    double classed = 0;
    for (std::size_t i = 0; i < degrees.size(); ++i) {
        auto& event = result.events.emplace_back();
        event.degree = degrees[i];
        if (frequencies[i] == 0) continue;
        class_sum += event.frequency_class.emplace(frequency_class(frequencies[i], highest));
        ++classed;
    }
    result.threshold = options.threshold.value_or(std::lround(class_sum / std::max(classed, 1.0)));
    for (auto& event : result.events) {
        event.kept = event.frequency_class && *event.frequency_class <= result.threshold;
    }
    result.pairs = pairs_among_kept(graph, result.events);
    weigh(result.pairs, graph);
    return result;
}

}  // namespace tutti
