#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tutti/digraph.hpp"
#include "tutti/ratio.hpp"
#include "tutti/rule.hpp"
#include "tutti/sign.hpp"

namespace tutti {

inline constexpr int max_levels = 100;
inline constexpr std::size_t max_elements = 30'000;
inline constexpr std::uint32_t max_delay = 1'000'000;

/// What an element's rules say.
enum class Style : std::uint8_t {
    push,    ///< BioRECIPE: the positive score pushes it up, the negative one down
    target,  ///< .bnet and SBML-qual: its one rule gives a value, and it moves a level toward that
};

/// What an element does when its positive and negative scores are equal.
enum class Balancing : std::uint8_t { decrease, increase, hold };

/// How an element turns its scores into a move.
struct Response {
    Style style = Style::push;
    Ratio increment{1};  ///< 0 moves one level at a time
    Balancing balancing = Balancing::decrease;
    bool spontaneous = true;  ///< whether it falls back when its only rule scores 0

    void fields(auto&& visit) { visit(style, increment, balancing, spontaneous); }
};

/// How many steps a push must last before the element moves.
struct Delays {
    /// For 0>1, 1>2, ..., then for top>top-1, ..., 1>0. Empty if all are 0.
    std::vector<std::uint32_t> transitions{};
    std::uint32_t spontaneous = 0;
    std::uint32_t balancing = 0;
    std::uint32_t noise = 1;   ///< how many of those steps may disagree
    std::uint32_t spread = 2;  ///< of random delays, about their nominal length

    std::uint32_t longest() const;

    void fields(auto&& visit) { visit(transitions, spontaneous, balancing, noise, spread); }
};

/// When an element is updated. Each scheme heeds some of these.
struct Turn {
    std::string group{};
    std::uint32_t rate = 1;
    std::int32_t rank = 0;
    double probability = 0.5;

    void fields(auto&& visit) { visit(group, rate, rank, probability); }
};

/// The next level for each combination of the inputs' levels, in place of rules.
struct TruthTable {
    struct Entry {
        Level level = 0;
        std::uint32_t delay = 0;

        void fields(auto&& visit) { visit(level, delay); }
    };

    std::vector<Regulator> inputs;
    std::vector<Entry> entries;  ///< the first input changes fastest
    /// Whether any change of entry restarts the wait, or only a change of its level.
    bool reset = true;

    void fields(auto&& visit) { visit(inputs, entries, reset); }
};

/// Overwrites a level once, after that step's update.
struct Toggle {
    std::uint32_t step = 0;
    Level level = 0;

    bool operator==(const Toggle&) const = default;
    void fields(auto&& visit) { visit(step, level); }
};

/// An element's part in one scenario.
struct Start {
    enum class Kind : std::uint8_t {
        given,
        random,  ///< uniform over its levels, anew in each run
        pinned,  ///< it is still drawn, so the clock is unchanged, but it never moves
    };

    Level level = 0;
    Kind kind = Kind::given;
    std::vector<Toggle> toggles{};

    bool operator==(const Start&) const = default;
    void fields(auto&& visit) { visit(level, kind, toggles); }
};

/// What an element stands for. It serves to match names and never affects a run.
struct Identity {
    std::string name;
    std::string type;
    std::vector<std::string> ids{};
    std::vector<std::string> compartment{};  ///< the keys of its name and its id
    std::vector<std::string> cell_line{};    ///< keys
    std::vector<std::string> indirect_regulators{};
    std::string file_id{};  ///< what the model's file calls it, where that is not its variable
};

struct Element {
    std::string variable;
    Identity identity{};
    int levels = 2;
    BySign<Rule> rules{};  ///< in the target style, only the positive one
    std::optional<TruthTable> table{};
    Response response{};
    Delays delays{};
    Turn turn{};
    std::vector<Start> starts{};  ///< one for each scenario

    int top() const { return levels - 1; }
    bool updatable() const { return !rules.positive.empty() || !rules.negative.empty() || table; }

    void fields(auto&& visit) {
        visit(variable, levels, rules, table, response, delays, turn, starts);
    }
};

struct Model {
    std::vector<Element> elements;

    std::size_t size() const { return elements.size(); }
    std::size_t scenarios() const { return elements.front().starts.size(); }
    const Element& operator[](ElementId id) const { return elements[id]; }

    void fields(auto&& visit) { visit(elements); }
};

/// Throws unless the name has only letters, digits and underscores, and a letter among them.
void check_variable(std::string_view name);

std::vector<ElementId> updatable_elements(const Model& model);
std::vector<std::string> variables_of(const Model& model);

/// A length of run that gives each updatable element about 40 updates under `ra`; at least 1000.
std::uint32_t usual_steps(const Model& model);

/// The number of levels that most elements have; of equally common ones the smallest.
int commonest_levels(const Model& model);

/// Every mention of a regulator in its rules or its table.
std::vector<Regulator> mentions_in(const Element& element);

/// The elements that its rules or its table read, each once, in order of id.
std::vector<ElementId> regulators_of(const Element& element);

/// An arc from each regulator to its target.
std::vector<Arc> influences_in(const Model& model);

struct SignedRegulator {
    ElementId element;
    Sign sign;

    auto operator<=>(const SignedRegulator&) const = default;
};

/// The sign with which each regulator acts; one that can act both ways is listed twice.
std::vector<SignedRegulator> signed_regulators_of(const Model& model, const Element& element);

/// Whether its next level depends on more than the present state: on delays, lags or trends.
bool has_memory(const Element& element);

}  // namespace tutti
