#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace tutti::mining {

using Node = std::uint32_t;
using Label = std::uint32_t;

inline constexpr std::string_view species_label = "SBML_SPECIES";
inline constexpr std::string_view reaction_label = "SBML_REACTION";
inline constexpr std::string_view reactant_label = "IS_REACTANT";
inline constexpr std::string_view product_label = "HAS_PRODUCT";
inline constexpr std::string_view modifier_label = "IS_MODIFIER";
inline constexpr std::string_view element_label = "ELEMENT";
/// For what a file leaves without a label.
inline constexpr std::string_view blank_label = "_";

/// Numbers texts in the order in which they are met.
class Labels {
public:
    Label operator()(std::string_view text);
    const std::string& operator[](Label label) const { return texts_[label]; }
    const std::vector<std::string>& texts() const { return texts_; }

private:
    std::vector<std::string> texts_;
    std::map<std::string, Label, std::less<>> numbers_;
};

struct LabelledEdge {
    Node from;
    Node to;
    Label label;

    auto operator<=>(const LabelledEdge&) const = default;
};

/// A multigraph. It may have loops.
struct LabelledGraph {
    std::vector<Label> nodes{};
    std::vector<LabelledEdge> edges{};
};

/// One graph of a collection, with the names that play no part in matching.
struct NamedGraph : LabelledGraph {
    std::string name{};
    std::size_t model = 0;
    std::vector<std::string> ids{};
    std::vector<std::string> names{};  ///< for each node, or empty if none has one
};

/// A reaction's numbers of reactants, products and modifiers.
using ReactionClass = std::array<std::size_t, 3>;

/// A model as it was read, before anything was dropped. Only SBML has species and reactions.
struct ModelFacts {
    std::string name;
    std::size_t level = 0;
    std::size_t version = 0;
    std::size_t species = 0;
    std::vector<ReactionClass> reactions{};
};

struct Collection {
    bool directed = true;
    Labels node_labels{};
    Labels edge_labels{};
    std::vector<ModelFacts> models{};
    std::vector<NamedGraph> graphs{};  ///< in order of model
};

/// Adds a model, and each weakly connected part of `whole` that has an edge as one graph.
void add_model(Collection& collection, ModelFacts facts, const NamedGraph& whole);

/// Adds the models of `more`, whose edges must be directed if those of `collection` are.
void add_all(Collection& collection, Collection more);

/// With one graph for each model that has any.
Collection joined_by_model(Collection collection);

/// The weakly connected part of each node, numbered in order of their first nodes.
std::vector<std::size_t> parts_of(const LabelledGraph& graph);

}  // namespace tutti::mining
