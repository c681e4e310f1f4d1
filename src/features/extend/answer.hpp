#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "features/common/printing.hpp"
#include "features/extend/method/extend.hpp"
#include "features/extend/method/gold.hpp"

namespace tutti {

/// What `tutti extend` has to tell.
struct ExtendAnswer {
    const EventList& events;
    const EventGraph& graph;
    const ExtensionResult& result;
    std::optional<GoldComparison> gold;
    std::filesystem::path model_path;

    std::ptrdiff_t count(EventCategory category) const {
        return std::ranges::count(graph.links, category,
                                  [](const Link& link) { return category_of(link.kind); });
    }
    std::ptrdiff_t ambiguous_names() const {
        return std::ranges::count_if(graph.matches,
                                     [](const NameMatch& match) { return !match.rivals.empty(); });
    }
};

/// "JAK2 taken as JAK, by family", for each name of the edge's events that was matched loosely.
std::vector<std::string> loose_matches(const EventGraph& graph, const Edge& edge);

std::string as_text(const ExtendAnswer& answer);
Json as_json(const ExtendAnswer& answer);

}  // namespace tutti
