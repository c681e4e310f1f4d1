#include "tutti/knowledge/event.hpp"

#include <utility>

#include "tutti/core/collections.hpp"
#include "tutti/core/text.hpp"

namespace tutti {

std::vector<std::string> paper_ids(std::string_view list) {
    constexpr std::string_view reach_file_ending = "-CMU-OUT.TSV";
    std::vector<std::string> ids;
    // Some tools write the list as Python does, ['PMC1', 'PMC2'].
    for (const auto piece : split(list, ",;[]'\"")) {
        if (means_nothing(piece)) continue;
        auto id = upper_case(piece);
        while (id.starts_with("PMCPMC")) id.erase(0, 3);
        if (id.ends_with(reach_file_ending)) id.resize(id.size() - reach_file_ending.size());
        ids.push_back(std::move(id));
    }
    sort_unique(ids);
    return ids;
}

void reverse_events(std::vector<Event>& events) {
    for (auto& event : events) std::swap(event.regulator, event.regulated);
}

}  // namespace tutti
