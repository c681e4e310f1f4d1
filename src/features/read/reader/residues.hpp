#pragma once

#include <optional>
#include <string>
#include <vector>

#include "features/read/reader/tokens.hpp"

// The notations for sites and mutations.
namespace tutti::reading {

struct SiteList {
    struct Item {
        Span span;
        std::string name;
    };

    Index end = 0;  ///< the token after the last
    std::vector<Item> items{};
};

/// "Y705", "Tyr-705", "tyrosine", "serines 15 and 20", "T202/Y204".
std::optional<SiteList> sites_at(const Words& tokens, Index at);

/// The token after "G13D", "Gly13Asp", "35G>A", "E746del" or "ΔE9"; `at` if there is none.
Index mutation_end(const Words& tokens, Index at);

/// The token after a comma, a slash, "and" or "or"; `at` if there is none.
Index past_separator(const Words& words, Index at);

/// What is known of a mutation that is written so.
Mutation mutation_written(std::string_view text);

}  // namespace tutti::reading
