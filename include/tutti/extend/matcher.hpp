#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "tutti/knowledge/event.hpp"
#include "tutti/knowledge/ontology.hpp"
#include "tutti/model/model.hpp"

namespace tutti {

/// In the order in which they are tried. Names go before ids because real models carry wrong and
/// shared ids.
enum class MatchedBy : std::uint8_t {
    mapping,
    variable,
    element_name,
    id,
    spelling,
    synonym,
    family,
    nothing
};

/// The user's own word on a name: the element that it is, or that it is none of them.
using NameMapping = std::unordered_map<std::string, std::optional<ElementId>>;

/// What may help to match names, besides the model.
struct Vocabulary {
    NameMapping mapping{};  ///< by name key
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

private:
    using Index = std::unordered_map<std::string, std::vector<ElementId>>;

    const Vocabulary& vocabulary_;
    Index variables_;
    Index names_;
    Index ids_;
    Index spellings_;
    Index symbols_;
    Index members_;  ///< by family
};

}  // namespace tutti
