#include "features/read/reader/matches.hpp"

#include <map>
#include <tuple>

#include "base/core/collections.hpp"
#include "base/core/name_key.hpp"
#include "base/core/text.hpp"
#include "knowledge/ontology.hpp"

namespace tutti::reading {
namespace {

using Entry = Lexicon::Entry;
using Standing = Lexicon::Standing;

constexpr Index longest_name = 12;

Hash extended(Hash key, std::string_view text) {
    for (const char c : text) {
        const char capital = is_letter(c) && !is_capital(c) ? static_cast<char>(c - 'a' + 'A') : c;
        if (is_letter(c) || is_digit(c)) key = hash_of({&capital, 1}, key);
    }
    return key;
}

bool has_greek_letter(std::string_view text) {
    constexpr auto letters = std::to_array<std::string_view>(
        {"alpha", "beta", "gamma", "delta", "epsilon", "zeta", "theta", "kappa"});
    return text.size() > 3 && std::ranges::any_of(letters, [&](std::string_view letter) {
               return text.find(letter) != std::string_view::npos;
           });
}

std::string letters_of(std::string_view text) {
    std::string letters(text);
    std::erase_if(letters, [](char c) { return !is_letter(c) && !is_digit(c); });
    return letters;
}

bool has_any(std::string_view text, std::string_view characters) {
    return text.find_first_of(characters) != std::string_view::npos;
}

/// Some tokens, and what about them decides which entries they may stand for.
struct Spelling {
    std::string text;
    std::string letters;
    bool is_symbol = false;
    bool is_stop_word = false;
    bool has_function_word = false;
    bool has_trigger = false;
    bool has_name = false;
    bool ends_short = false;
    bool follows_greek = false;  ///< "alpha-TEA" is not TEA
    bool is_label =
        false;  ///< "B1" and "alpha3" are aliases of genes, but number all sorts of things
    bool precedes_cells = false;
    bool is_called_chemical = false;  ///< "the compound PP2"

    Spelling(const Words& tokens, Index begin, Index end, const Grammar& grammar) {
        const auto own = std::span(tokens).subspan(begin, end - begin);
        text = text_of(own);
        letters = letters_of(text);
        const auto& classes = grammar.classes;
        is_stop_word = std::ranges::all_of(own, [&](const Word& token) {
            return !is_wordy(token) || is_number(token.text) || classes.stop_words.has(token) ||
                   classes.function_words.has(token.form);
        });
        for (const auto& token : own) {
            is_symbol = is_symbol || looks_like_name(token.text) || is_number(token.text);
            has_function_word = has_function_word || classes.function_words.has(token.form);
            has_trigger = has_trigger || grammar.sure_trigger_words.has(token);
            has_name = has_name || (looks_like_name(token.text) && !classes.stop_words.has(token));
        }
        ends_short = own.back().text.size() <= 2 || has_greek_letter(own.back().text);
        const auto stem = std::string_view(letters).substr(0, letters.find_first_of("0123456789"));
        is_label = (stem.size() == 1 && stem != "p" && letters.size() <= 3) ||
                   is_one_of(stem, {"alpha", "beta", "gamma", "delta"});
        follows_greek = begin > 1 && tokens[begin - 1].text == "-" &&
                        tokens[begin].is(Trait::joined) && !tokens[begin - 2].is(Trait::joined) &&
                        is_one_of(tokens[begin - 2].text, {"alpha", "beta", "gamma"}) &&
                        (begin == 2 || !looks_like_name(tokens[begin - 3].text));
        is_called_chemical =
            begin > 0 && is_one_of(tokens[begin - 1].text, {"compound", "drug", "chemical"});
        precedes_cells = end < tokens.size() && classes.cells.has(tokens[end]);
    }

    /// Whether ignoring spaces and punctuation has made a name of what is none.
    bool is_accident(const Entry& entry) const {
        if (has_any(text, "/") != has_any(entry.text, "/")) return true;
        // "p-ERK" is not PERK, nor "pERK".
        const bool is_prefixed =
            text.starts_with("P-") ||
            (text[0] == 'p' && text.size() > 2 && (text[1] == '-' || is_capital(text[1])));
        if (is_prefixed && !is_digit(text[2]) && upper_case(entry.text.substr(0, 2)) != "P-" &&
            entry.text.substr(0, 2) != text.substr(0, 2)) {
            return true;
        }
        if (has_any(text, "()") && !has_any(entry.text, "()")) return true;
        if (!has_any(text, " ") || has_any(entry.text, " ")) return false;
        return has_function_word || letters.size() <= 2 ||
               !(ends_short || has_any(entry.text, "-_"));
    }

    bool admits(const Entry& entry) const {
        if (is_accident(entry)) return false;
        const bool is_exact = letters == letters_of(entry.text);
        const bool entry_is_symbol = looks_like_name(entry.text);
        if (entry.standing == Standing::defined) return is_exact;
        if (entry.type == EntityType::none) return is_exact || (!is_symbol && !entry_is_symbol);
        if (entry.standing == Standing::model) {
            return is_exact ||
                   (!is_stop_word && (is_symbol || letters.size() > 3 || is_capital(text[0])));
        }
        // "Suppressor of cytokine signaling 3" is a gene, though no word of it is a name.
        if (entry.type == EntityType::protein && std::ranges::count(text, ' ') >= 2 &&
            (entry.standing == Standing::listed || is_digit(entry.text.back()))) {
            return has_any(entry.text, " ") || !is_stop_word;
        }
        if (is_stop_word || follows_greek || (entry.standing >= Standing::alias && is_label)) {
            return false;
        }
        if (is_gene_product(entry.type)) return is_symbol || !has_trigger || has_any(text, " ");
        return admits_other(entry, is_exact, entry_is_symbol);
    }

    /// For what is no gene or protein, where no tagger can tell a name from an ordinary word.
    bool admits_other(const Entry& entry, bool is_exact, bool entry_is_symbol) const {
        if (entry.type == EntityType::cell_line) {
            return is_symbol && (precedes_cells || (is_exact && letters.size() > 4));
        }
        // "Akt signaling" is the activity of Akt.
        const bool is_pathway =
            is_one_of(text.substr(text.rfind(' ') + 1),
                      {"signaling", "signalling", "pathway", "cascade", "transduction"});
        if (entry.type == EntityType::process && (is_pathway || (has_name && !is_exact))) {
            return false;
        }
        if (has_trigger || (entry.type == EntityType::process && has_name && has_any(text, " "))) {
            return false;
        }
        if (letters.size() <= 4 && (is_symbol || entry_is_symbol)) {
            return is_exact && (letters.size() > 2 || entry.standing == Standing::corrected);
        }
        return letters.size() > 3 || entry.type == EntityType::species;
    }

    bool doubts(const Entry& entry) const {
        if (is_symbol || !is_gene_product(entry.type) || entry.standing <= Standing::model) {
            return false;
        }
        return !has_any(text, " -") && (looks_like_name(entry.text) || letters.size() <= 4);
    }
};

/// "MYC protein" is the gene's product, although InterPro has a family of that name.
bool only_adds_head(const Match& longer, const Match& shorter, const Words& tokens) {
    if (longer.end != shorter.end + 1 || !is_gene_product(shorter.entry.type) ||
        !is_one_of(tokens[shorter.end].text, {"protein", "proteins", "gene", "oncoprotein"})) {
        return false;
    }
    const auto& entry = shorter.entry;
    const bool is_own_symbol = entry.type == EntityType::protein && entry.text == entry.name &&
                               looks_like_name(tokens[shorter.begin].text);
    return longer.entry.standing == Standing::weak
               ? entry.standing < Standing::weak
               : is_own_symbol && longer.entry.standing > Standing::model;
}

}  // namespace

std::string text_of(std::span<const Word> tokens) {
    std::string text;
    for (const auto& token : tokens) {
        if (!text.empty() && !token.is(Trait::joined)) text += ' ';
        text += token.text;
    }
    return text;
}

std::optional<Match> NameMatcher::best(const Words& tokens, Index begin, Index end,
                                       const std::vector<Entry>& entries) const {
    const Spelling spelling(tokens, begin, end, grammar_);
    auto fitting = entries;
    std::erase_if(fitting, [&](const Entry& entry) { return !spelling.admits(entry); });
    if (fitting.empty()) return std::nullopt;
    std::ranges::stable_sort(fitting, {}, [&](const Entry& entry) {
        const bool is_announced =
            (entry.type == EntityType::cell_line && spelling.precedes_cells) ||
            (entry.type == EntityType::chemical && spelling.is_called_chemical);
        // A symbol is a gene before it is a process, but an ordinary word is not.
        const bool is_odd = spelling.is_symbol ? !is_molecule(entry.type) : spelling.doubts(entry);
        return std::tuple(!is_announced, std::min(entry.standing, Standing::official), is_odd,
                          entry.standing, spelling.letters != letters_of(entry.text), entry.type);
    });
    Match match{begin, end, fitting[0], spelling.doubts(fitting[0])};
    for (const auto& other : fitting) {
        const auto references = references_in(other.ids);
        if (other.ids != match.entry.ids && !references.empty()) {
            match.alternatives.push_back(references[0]);
        }
    }
    sort_unique(match.alternatives);
    return match;
}

std::optional<Match> NameMatcher::longest_at(const Words& tokens, Index begin, Index limit) const {
    if (!is_wordy(tokens[begin]) || grammar_.classes.function_words.has(tokens[begin].form)) {
        return std::nullopt;
    }
    std::optional<Match> longest;
    std::vector<Entry> entries;
    // The second key has Greek letters cut to their initials, as gene symbols write them.
    Hash key = empty_hash;
    Hash symbol_key = empty_hash;
    for (Index end = begin + 1; end <= std::min(limit, begin + longest_name); ++end) {
        const auto& last = tokens[end - 1];
        if (!is_wordy(last)) {
            if (last.text.size() > 1 || !has_any(last.text, "-/()'")) break;
            continue;
        }
        const auto stem_key = key;
        key = extended(key, last.text);
        const bool may_be_symbol = end - begin <= 5;
        symbol_key = may_be_symbol && has_greek_letter(last.text)
                         ? hash_of(short_key(last.text), symbol_key)
                         : extended(symbol_key, last.text);
        entries.clear();
        defined_.find(key, entries);
        lexicon_.find(key, entries);
        if (entries.empty() && may_be_symbol && symbol_key != key) {
            lexicon_.find(symbol_key, entries);
        }
        if (entries.empty() && end > begin + 1 && last.text == "receptors") {
            lexicon_.find(extended(stem_key, "receptor"), entries);
        }
        if (entries.empty()) continue;
        auto match = best(tokens, begin, end, entries);
        if (match && !(longest && only_adds_head(*match, *longest, tokens))) {
            longest = std::move(match);
        }
    }
    return longest;
}

std::vector<Match> NameMatcher::all_in(const Words& tokens) const {
    std::vector<Match> matches;
    for (Index at = 0; at < tokens.size();) {
        auto match = longest_at(tokens, at, tokens.size());
        const auto& text = tokens[at].text;
        // "hTERT" and "mSin3A" carry their species.
        if (!match && text.size() > 3 && has_any(text.substr(0, 1), "hmr") && is_capital(text[1]) &&
            !grammar_.classes.stop_words.has(tokens[at])) {
            const auto entry = lexicon_.best_for(text.substr(1));
            if (entry && is_gene_product(entry->type)) match = {at, at + 1, *entry};
        }
        if (!match && text.size() > 3 && text.ends_with('s') && is_capital(text[text.size() - 2]) &&
            !grammar_.classes.stop_words.has(tokens[at])) {
            const auto entry = lexicon_.best_for(text.substr(0, text.size() - 1));
            if (entry && entry->type == EntityType::family &&
                entry->standing <= Standing::official) {
                match = {at, at + 1, *entry};
            }
        }
        at = match ? match->end : at + 1;
        if (match) matches.push_back(std::move(*match));
    }
    return matches;
}

void settle_aliases(std::vector<std::vector<Match>>& matches) {
    std::vector<Match*> all;
    for (auto& in_sentence : matches) {
        for (auto& match : in_sentence) all.push_back(&match);
    }
    std::map<References, const Entry*> named;
    for (const auto* one : all) {
        const auto& match = *one;
        if (match.entry.type == EntityType::protein && match.entry.standing < Standing::alias &&
            !match.is_doubtful) {
            named.emplace(references_in(match.entry.ids), &match.entry);
        }
    }
    for (auto* own : all) {
        auto& match = *own;
        auto& entry = match.entry;
        if (entry.standing != Standing::alias || !entry.ids.starts_with("HGNC:") ||
            named.contains(references_in(entry.ids))) {
            continue;
        }
        const auto other = std::ranges::find_if(
            match.alternatives, [&](const Reference& one) { return named.contains({one}); });
        const auto key = name_key(entry.text);
        if (other != match.alternatives.end()) {
            const auto* better = named.at({*other});
            *other = references_in(entry.ids).at(0);
            entry.name = better->name;
            entry.ids = better->ids;
        } else if (key.size() <= 3 && entry.name.find(key) == std::string_view::npos) {
            append(match.alternatives, references_in(entry.ids));
            entry.name = entry.ids = {};
        }
    }
}

void split_prefixes(Words& tokens, const Grammar& grammar, const Lexicon& lexicon) {
    for (std::size_t at = 0; at < tokens.size() && tokens.size() + 1 < max_words; ++at) {
        const std::string_view text = tokens[at].text;
        std::size_t length = 0;
        for (const std::string_view prefix : {"si", "sh", "sg", "dn"}) {
            if (text.starts_with(prefix)) length = prefix.size();
        }
        if (text.starts_with('p')) length = text.starts_with("pp") ? 2 : 1;
        if (length == 0 || text.size() < length + 2 ||
            !(is_capital(text[length]) || text.substr(length) == "mTOR") ||
            grammar.classes.stop_words.has(tokens[at])) {
            continue;
        }
        const auto whole = lexicon.best_for(text);
        if (whole && whole->text == text) continue;
        Word rest{{}, std::string(text.substr(length))};
        grammar.vocabulary.look_up(rest);
        if (!grammar.classes.stop_words.has(rest)) {
            split_token(tokens, at, length, grammar.vocabulary);
        }
    }
}

}  // namespace tutti::reading
