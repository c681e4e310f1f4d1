#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tutti/model.hpp"

namespace tutti {

/// Replaces an element's start, or pins it.
struct Setting {
    ElementId element;
    Level level = 0;
    Start::Kind kind = Start::Kind::pinned;

    std::strong_ordering operator<=>(const Setting&) const = default;
    void fields(auto&& visit) { visit(element, level, kind); }
};

/// An experiment's circumstances: one of the model's scenarios, with changes. Later ones win.
struct Condition {
    std::uint32_t scenario = 0;
    std::vector<Setting> settings{};

    std::strong_ordering operator<=>(const Condition&) const = default;
    void fields(auto&& visit) { visit(scenario, settings); }
};

/// One for each element.
std::vector<Start> starts_under(const Model& model, const Condition& condition);

/// A toggle, with the element that it sets.
struct ScheduledToggle {
    ElementId element;
    Toggle toggle;
};

/// In order of step.
std::vector<ScheduledToggle> toggles_in(const std::vector<Start>& starts);

/// An element as people type it: its variable, or any spelling that fits one element only.
ElementId find_element(const Model& model, std::string_view name);

/// A number, or a word such as low, high, off or on.
Level parse_level(std::string_view text, const Element& element);

/// The same for an experiment, where "medium" for an element of two levels is a mistake.
Level parse_experimental_level(std::string_view text, const Element& element);

/// Reads "AKT=0, PTEN=high".
std::vector<Setting> parse_settings(std::string_view text, const Model& model, Start::Kind kind);

/// "AKT=0, PTEN=1", for the settings of one kind.
std::string print_settings(const std::vector<Setting>& settings, const Model& model,
                           Start::Kind kind);

}  // namespace tutti
