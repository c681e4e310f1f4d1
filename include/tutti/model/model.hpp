#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "tutti/core/sign.hpp"
#include "tutti/graph/digraph.hpp"
#include "tutti/model/ratio.hpp"
#include "tutti/model/rule.hpp"

namespace tutti {

inline constexpr int max_levels = 100;
inline constexpr std::size_t max_elements = 30'000;

/// What an element does when its positive and negative scores are equal.
enum class Balancing : std::uint8_t { decrease, increase, hold };

/// How an element turns its scores into a move.
struct Response {
    Ratio increment{1};  ///< 0 moves one level at a time
    Balancing balancing = Balancing::decrease;
    bool spontaneous = true;  ///< whether it falls back when its only rule scores 0

    void fields(auto&& visit) { visit(increment, balancing, spontaneous); }
};

/// Overwrites a level once, after that step's update.
struct Toggle {
    std::uint32_t step = 0;
    Level level = 0;

    void fields(auto&& visit) { visit(step, level); }
};

/// An element's part in one scenario.
struct Start {
    Level level = 0;
    std::vector<Toggle> toggles{};

    void fields(auto&& visit) { visit(level, toggles); }
};

/// What an element stands for. It serves to match events and never affects a run.
struct Identity {
    std::string name;
    std::string type;
    std::vector<std::string> ids;
};

struct Element {
    std::string variable;
    Identity identity{};
    int levels = 2;
    BySign<Rule> rules{};
    Response response{};
    std::vector<Start> starts{};  ///< one for each scenario

    int top() const { return levels - 1; }
    bool updatable() const { return !rules.positive.empty() || !rules.negative.empty(); }

    void fields(auto&& visit) { visit(variable, levels, rules, response, starts); }
};

struct Model {
    std::vector<Element> elements;

    std::size_t size() const { return elements.size(); }
    std::size_t scenarios() const { return elements.front().starts.size(); }
    const Element& operator[](ElementId id) const { return elements[id]; }

    void fields(auto&& visit) { visit(elements); }
};

std::vector<ElementId> updatable_elements(const Model& model);
std::vector<std::string> variables_of(const Model& model);

/// The number of levels that most elements have; of equally common ones the smallest.
int commonest_levels(const Model& model);

/// The elements that either rule names, each once, in order of id.
std::vector<ElementId> regulators_of(const Element& element);

/// An arc from each regulator to its target.
std::vector<Arc> influences_in(const Model& model);

/// A toggle, with the element that it sets.
struct ScheduledToggle {
    ElementId element;
    Toggle toggle;
};

/// In order of step.
std::vector<ScheduledToggle> toggles_of(const Model& model, std::size_t scenario);

}  // namespace tutti
