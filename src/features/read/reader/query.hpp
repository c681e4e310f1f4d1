#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "features/read/reader/paper.hpp"

namespace tutti::reading {

/// A Boolean query over a paper's words, such as `(EGF OR "growth factor") AND phosphoryl* NOT
/// yeast`. Letter case and punctuation do not count, and terms side by side must all be there.
class Query {
public:
    /// An empty query selects every paper.
    explicit Query(std::string_view text);

    bool selects(const Paper& paper) const;

private:
    class Parser;

    struct Clause {
        enum class Kind : std::uint8_t { all, any, none, phrase };

        Kind kind = Kind::all;
        std::vector<Clause> parts{};
        std::string phrase{};

        bool holds(std::string_view words) const;
    };

    Clause root_;
};

}  // namespace tutti::reading
