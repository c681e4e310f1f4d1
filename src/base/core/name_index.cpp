#include "base/core/name_index.hpp"

#include <fmt/core.h>

#include "base/core/name_key.hpp"
#include "base/core/text.hpp"

namespace tutti {

NameIndex::NameIndex(const std::vector<std::string>& names) {
    for (std::size_t i = 0; i < names.size(); ++i) places_.emplace(names[i], i);
}

std::optional<std::size_t> NameIndex::find(std::string_view name) const {
    const auto found = places_.find(name);
    if (found == places_.end()) return std::nullopt;
    return found->second;
}

std::string NameIndex::complaint(std::string_view name) const {
    const auto key = name_key(name);
    for (const auto& [known, place] : places_) {
        if (name_key(known) == key) {
            return fmt::format("{} is not in the model; did you mean '{}'?", excerpt(name), known);
        }
    }
    return fmt::format("{} is not in the model; add its row or correct the name", excerpt(name));
}

}  // namespace tutti
