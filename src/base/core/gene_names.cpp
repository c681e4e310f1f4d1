#include "base/core/gene_names.hpp"

#include <algorithm>

#include "base/core/name_key.hpp"
#include "base/core/text.hpp"

namespace tutti {
namespace {

constexpr std::string_view digits = "0123456789";

/// The stretches of punctuation that have a digit on both sides.
std::vector<std::string_view> gaps_in(std::string_view name) {
    std::vector<std::string_view> gaps;
    for (auto last = name.find_first_of(digits); last != std::string_view::npos;) {
        const auto next = name.find_first_of(digits, last + 1);
        const auto gap = name.substr(last + 1, next - last - 1);
        if (next != std::string_view::npos && !gap.empty() && name_key(gap).empty()) {
            gaps.push_back(gap);
        }
        last = next;
    }
    return gaps;
}

}  // namespace

std::string gene_key(std::string_view name) {
    std::string key;
    for (const auto gap : gaps_in(name)) {
        const auto length = static_cast<std::size_t>(gap.data() - name.data());
        key += name_key(name.substr(0, length)) + '_';
        name.remove_prefix(length + gap.size());
    }
    return key + name_key(name);
}

bool lists_numbers(std::string_view name) {
    return std::ranges::any_of(gaps_in(name), [&](std::string_view gap) {
        // The comma of the drug CP690,550 only groups digits.
        const auto rest = name.substr(gap.data() - name.data() + gap.size());
        const bool is_short = std::min(rest.find_first_not_of(digits), rest.size()) <= 2;
        return gap.find_first_of(is_short ? "/,_&+;" : "/") != std::string_view::npos;
    });
}

std::vector<std::string> listed_genes(std::string_view name) {
    const auto items = split(name, "/,&");
    if (items.size() < 2) return {};
    const auto stem = items[0].substr(0, items[0].find_last_not_of(digits) + 1);
    if (stem.size() < 2 || stem == items[0]) return {};
    std::vector<std::string> genes;
    for (auto item : items) {
        if (item.starts_with(stem)) item.remove_prefix(stem.size());
        if (item.starts_with('-')) item.remove_prefix(1);
        if (item.empty() || !std::ranges::all_of(item, is_digit)) return {};
        genes.push_back(std::string(stem) + std::string(item));
    }
    return genes;
}

bool is_uniprot_accession(std::string_view id) {
    if ((id.size() != 6 && id.size() != 10) || !is_letter(id[0]) || !is_digit(id[1])) return false;
    return is_digit(id.back()) && (is_one_of(id.substr(0, 1), {"O", "P", "Q"}) || is_letter(id[2]));
}

}  // namespace tutti
