#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>

#include "tutti/knowledge/event.hpp"
#include "tutti/model/model.hpp"

namespace tutti {

enum class MatchedBy : std::uint8_t { variable, element_name, id, nothing };

/// Finds the element that an entity stands for: by variable, else by element name, else by id.
/// Names go first because real models carry wrong and shared ids. A prefix is never a match.
class Matcher {
public:
    struct Hit {
        ElementId element;
        MatchedBy by;
    };

    explicit Matcher(const Model& model);

    std::optional<Hit> find(const Entity& entity) const;

private:
    using Index = std::unordered_map<std::string, ElementId>;

    Index variables_;
    Index names_;
    Index ids_;
};

}  // namespace tutti
