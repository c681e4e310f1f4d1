#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "model/condition.hpp"
#include "tutti/model.hpp"

namespace tutti {

/// How an added regulator enters the rule of its sign.
enum class Join : std::uint8_t { by_or, by_and };

constexpr std::string_view name_of(Join join) {
    return join == Join::by_or ? "OR" : "AND";
}

struct Edge {
    // The target comes first, so that a sorted list holds each target's edges together.
    ElementId target;
    Sign sign = Sign::positive;
    ElementId regulator;
    Join join = Join::by_or;

    std::strong_ordering operator<=>(const Edge&) const = default;

    void fields(auto&& visit) { visit(target, sign, regulator, join); }
};

/// Added edges, sorted. A rule becomes (old rule OR its or-edges) AND its and-edges.
using Extension = std::vector<Edge>;

/// One member of a family: the baseline with added edges, pinned elements, or both.
struct Variant {
    Extension edges{};
    std::vector<Setting> pins{};

    void fields(auto&& visit) { visit(edges, pins); }
};

/// How an element that the baseline lacks is set up.
struct NewElementDefaults {
    int levels = 2;
    Level regulated_start = 0;
    Level input_level = 1;  ///< for one that no edge regulates, and so never changes

    void fields(auto&& visit) { visit(levels, regulated_start, input_level); }
};

/// A baseline and all that extensions may add to it. Ids past the baseline's count `newcomers`.
struct ModelFamily {
    Model baseline;
    std::vector<Element> newcomers{};  ///< only their variables and identities are set
    NewElementDefaults defaults{};

    std::size_t size() const { return baseline.size() + newcomers.size(); }
    Style style() const { return baseline.elements.front().response.style; }
    bool is_new(ElementId id) const { return id >= baseline.size(); }
    const Element& operator[](ElementId id) const {
        return is_new(id) ? newcomers[id - baseline.size()] : baseline[id];
    }

    void fields(auto&& visit) { visit(baseline, newcomers, defaults); }
};

/// The newcomers that the edges touch, in order of id.
std::vector<ElementId> new_elements(const ModelFamily& family, const Extension& extension);

/// Those of them that nothing regulates. Each is an assumption that the entity is present.
std::vector<ElementId> new_inputs(const ModelFamily& family, const Extension& extension);

/// The elements that get their first rule, in order of id.
std::vector<ElementId> newly_updatable(const ModelFamily& family, const Extension& extension);

/// Which rule an edge enters, and as what. In the target style a regulator counts as active from
/// level 1, and an inhibitor enters the one rule negated.
struct Placement {
    Sign rule;
    Regulator regulator;
};

Placement placement_of(const ModelFamily& family, const Edge& edge);

/// One member of a family as a model of its own: the baseline's rows, then its new elements.
struct ExtendedModel {
    Model model;
    /// What a step draws from: the baseline's updatable elements, then the newly updatable ones.
    /// With the baseline's slots fixed, members with equally many slots can share a schedule.
    std::vector<ElementId> slots;
    std::vector<ElementId> added;  ///< the family's ids of the rows past the baseline's

    /// The row of one of the family's elements, if this member has it.
    std::optional<ElementId> row_of(ElementId id) const;
};

ExtendedModel extend_model(const ModelFamily& family, const Extension& extension);

}  // namespace tutti
