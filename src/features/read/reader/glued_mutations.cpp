#include "features/read/reader/glued_mutations.hpp"

#include <algorithm>

#include "base/core/text.hpp"

namespace tutti::reading {
namespace {

constexpr std::size_t shortest_gene = 3;

/// Where a closing "G12D", "Gly12Asp" or "Ser15" starts; 0 if there is none.
std::size_t start_of_mutation(std::string_view text) {
    const std::size_t number_end = text.rend() - std::find_if(text.rbegin(), text.rend(), is_digit);
    if (number_end == 0) return 0;
    const auto number = text.find_last_not_of("0123456789", number_end - 1) + 1;
    const auto after = text.substr(number_end);
    const std::size_t letters = after.size() == 1 ? 1 : 3;
    if (number < shortest_gene + letters || number_end - number < 2 || number_end - number > 4) {
        return 0;
    }
    const auto before = text.substr(number - letters, letters);
    const bool is_spelled_as_residue =
        is_capital(before[0]) && (letters == 1 || !is_capital(before[1]));
    return is_spelled_as_residue && residue_named(before) && (after.empty() || residue_named(after))
               ? number - letters
               : 0;
}

}  // namespace

void split_glued_mutations(Words& tokens, const Grammar& grammar, const Lexicon& lexicon) {
    for (std::size_t at = 0; at < tokens.size() && tokens.size() + 1 < max_words; ++at) {
        const std::string_view text = tokens[at].text;
        // A token that was respelled no longer has the length of its span.
        if (text.size() < 7 || text.size() != tokens[at].span.end - tokens[at].span.begin) {
            continue;
        }
        const auto start = start_of_mutation(text);
        if (start == 0 || lexicon.best_for(text)) continue;
        const auto gene = lexicon.best_for(text.substr(0, start));
        if (gene && is_gene_product(gene->type)) split_token(tokens, at, start, grammar.vocabulary);
    }
}

}  // namespace tutti::reading
