#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tutti {

/// Finds a name's place in a list. Letter case matters; of equal names the first is found.
class NameIndex {
public:
    explicit NameIndex(const std::vector<std::string>& names);

    /// A further name for a place. It yields to the names that are there already.
    void add_alias(const std::string& alias, std::size_t place) { places_.emplace(alias, place); }

    std::optional<std::size_t> find(std::string_view name) const;

    /// Tells the user that `name` is not in the model, and what to do.
    std::string complaint(std::string_view name) const;

private:
    std::map<std::string, std::size_t, std::less<>> places_;
};

}  // namespace tutti
