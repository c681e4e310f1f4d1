#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "knowledge/event.hpp"
#include "knowledge/ontology.hpp"
#include "tutti/model.hpp"

namespace tutti {

/// The exact ways first, then the loose ones.
enum class MatchedBy : std::uint8_t {
    mapping,
    variable,
    element_name,
    id,
    case_or_punctuation,
    name_despite_id,  ///< the ids differ, but may be those of one gene in two species
    spelling,
    synonym,
    family,
    nothing
};

/// "element name", "synonym".
std::string_view name_of(MatchedBy by);

/// Whether a match rests on a guess that the user should check.
constexpr bool is_loose(MatchedBy by) {
    return by > MatchedBy::id && by != MatchedBy::nothing;
}

/// The user's own word on a name: the element that it is, or that it is none of them.
using NameMapping = std::unordered_map<std::string, std::optional<ElementId>>;

/// What may help to match names, besides the model.
struct Vocabulary {
    NameMapping mapping{};  ///< by name, as the user wrote it
    Ontology ontology{};
};

/// Finds the element that an entity stands for. A prefix is never a match.
class Matcher {
public:
    struct Hit {
        MatchedBy by = MatchedBy::nothing;
        /// All that fit equally, the most specific first. None for a new entity.
        std::vector<ElementId> elements{};
    };

    Matcher(const Model& model, const Vocabulary& vocabulary);

    Hit find(const Entity& entity) const;

    /// The key under which a new entity's spellings are merged.
    std::string new_key(const Entity& entity) const;

    /// Makes an event of CDK1 and one of CDK2 from an event of "CDK1/2", where the model has one of
    /// these genes and no element for both.
    std::vector<Event> with_lists_split(std::span<const Event> events) const;

private:
    using Index = std::unordered_map<std::string, std::vector<ElementId>>;
    class Search;

    /// Null if the user's table says nothing of the name.
    const std::optional<ElementId>* mapped_element(const std::string& name) const;
    std::vector<Entity> genes_of(const Entity& entity) const;

    const Vocabulary& vocabulary_;
    std::unordered_map<std::string, std::vector<std::optional<ElementId>>> mapping_by_key_;
    std::vector<std::vector<std::string>> ids_of_;  ///< by element, as terms
    Index exact_variables_;
    Index exact_names_;
    Index cased_;  ///< variables and names, less their punctuation
    Index variables_;
    Index names_;
    Index ids_;
    Index spellings_;
    Index terms_;    ///< by gene or family
    Index members_;  ///< by family
};

}  // namespace tutti
