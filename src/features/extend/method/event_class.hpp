#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "knowledge/event.hpp"
#include "model/extension.hpp"

namespace tutti {

/// How an event stands to the baseline, after VIOLIN (Luo et al.). Where the reports of one edge
/// differ, the earliest class here speaks for them.
enum class EventClass : std::uint8_t {
    corroboration,
    indirect_corroboration,  ///< reported as indirect, where the model's edge is direct
    path_corroboration,      ///< reported as indirect, and the shortest paths agree in sign
    specification,           ///< adds directness or context to an edge of the model
    direction_contradiction,
    sign_contradiction,
    attribute_contradiction,  ///< the model's edge, but in another compartment or cell line
    internal_extension,
    hanging_extension,  ///< one end is new
    full_extension,     ///< both are
    direction_mismatch,
    path_mismatch,
    self_regulation,
};

enum class EventCategory : std::uint8_t { corroboration, contradiction, extension, flagged };

EventCategory category_of(EventClass kind);
std::string_view name_of(EventClass kind);
std::string_view name_of(EventCategory category);

class EventClassifier {
public:
    explicit EventClassifier(const ModelFamily& family);

    bool has_edge(ElementId regulator, ElementId target, Sign sign) const;
    EventClass classify(const Edge& edge, const Event& event);

private:
    /// The signs that the shortest paths from one element to another can have; neither if none.
    BySign<bool> path_signs(ElementId from, ElementId to);
    bool is_direct(ElementId regulator, ElementId target) const;

    const ModelFamily& family_;
    std::vector<std::vector<SignedRegulator>> regulators_;
    std::map<ElementId, std::vector<BySign<bool>>> paths_into_;
};

}  // namespace tutti
