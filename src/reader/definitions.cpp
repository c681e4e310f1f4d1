#include <set>

#include "reader/matches.hpp"
#include "tutti/core/name_key.hpp"
#include "tutti/core/text.hpp"

namespace tutti::reading {
namespace {

using Entry = Lexicon::Entry;

/// Where the words begin whose letters spell `abbreviation`, by the method of Schwartz and Hearst
/// (2003): matched from the right, with the first letter at the start of a word.
std::optional<Index> long_form_start(const Words& tokens, Index end,
                                     std::string_view abbreviation) {
    auto wanted = name_key(abbreviation);
    const auto most_tokens = static_cast<Index>(2 * wanted.size() + 4);
    for (auto at = end; at > 0 && end - at < most_tokens && !wanted.empty(); --at) {
        const auto& token = tokens[at - 1];
        if (!is_wordy(token) && token.text != "-" && token.text != "/") break;
        const auto letters = upper_case(token.text);
        for (auto i = letters.size(); i-- > 0 && !wanted.empty();) {
            if (letters[i] == wanted.back() && (wanted.size() > 1 || i == 0)) wanted.pop_back();
        }
        if (wanted.empty()) return at - 1;
    }
    return std::nullopt;
}

class Definitions {
public:
    Definitions(const Grammar& grammar, const Lexicon& lexicon)
        : grammar_(grammar), matcher_(grammar, lexicon, nothing_) {}

    void read(const Words& tokens) {
        for (Index at = 1; at + 2 < tokens.size(); ++at) {
            if (tokens[at].text == "(" && !tokens[at].is(Trait::joined)) {
                read_abbreviation(tokens, at);
            }
            if (tokens[at].text == "also") read_other_name(tokens, at);
        }
    }

    Lexicon take() { return std::move(defined_); }

private:
    std::optional<Entry> meaning_of(const Words& tokens, Index begin, Index end) const {
        const auto match = matcher_.longest_at(tokens, begin, end);
        if (!match) return std::nullopt;
        const bool is_whole =
            match->end == end || (match->end + 1 == end && is_gene_product(match->entry.type) &&
                                  is_one_of(tokens[end - 1].text, {"protein", "gene", "family"}));
        if (!is_whole) return std::nullopt;
        auto entry = match->entry;
        if (entry.name.empty()) entry.name = entry.text;
        return entry;
    }

    bool names_a_protein(std::span<const Word> long_form) const {
        const auto& last = long_form.back();
        if (grammar_.classes.cells.has(last)) return false;
        return last.text.size() <= 2 || looks_like_name(last.text) ||
               std::ranges::any_of(long_form, [&](const Word& token) {
                   const auto& text = token.text;
                   return grammar_.classes.protein_heads.has(token) || text.ends_with("ins") ||
                          (text.size() > 4 && text.ends_with("in")) || text.ends_with("ases") ||
                          (text.ends_with("ase") &&
                           !is_one_of(text, {"disease", "phase", "release"}));
               });
    }

    void define(const std::string& text, Entry entry) {
        if (!seen_.insert(text).second) return;
        entry.text = text;
        if (entry.standing != Lexicon::Standing::model) entry.standing = Lexicon::Standing::defined;
        defined_.add(entry);
    }

    void read_abbreviation(const Words& tokens, Index open) {
        auto close = open + 2;
        while (close < tokens.size() && tokens[close].is(Trait::joined) &&
               (is_wordy(tokens[close]) || tokens[close].text == "-")) {
            ++close;
        }
        if (close == tokens.size() || !is_one_of(tokens[close].text, {")", ",", ";"})) return;
        const auto short_form = text_of(std::span(tokens).subspan(open + 1, close - open - 1));
        if (short_form.size() > 14 || !is_letter(short_form[0]) ||
            std::ranges::none_of(short_form, is_capital)) {
            return;
        }
        const auto start = long_form_start(tokens, open, short_form);
        if (!start) return;
        const auto words = std::span(tokens).subspan(*start, open - *start);
        const auto long_form = text_of(words);
        if (long_form.size() < short_form.size() + 3) return;
        share(long_form, meaning_of(tokens, *start, open), short_form,
              meaning_of(tokens, open + 1, close), names_a_protein(words));
    }

    void share(const std::string& long_form, std::optional<Entry> long_meaning,
               const std::string& short_form, std::optional<Entry> short_meaning, bool is_protein) {
        const bool short_is_gene = short_meaning && is_gene_product(short_meaning->type);
        if (long_meaning && is_protein && short_is_gene &&
            (long_meaning->standing == Lexicon::Standing::weak ||
             !is_gene_product(long_meaning->type)) &&
            long_meaning->type != EntityType::chemical) {
            long_meaning.reset();
        }
        auto meaning = long_meaning ? long_meaning : short_meaning;
        if (short_meaning && short_meaning->standing == Lexicon::Standing::model) {
            meaning = short_meaning;
        } else if (!long_meaning && !is_protein && (short_is_gene || !short_meaning)) {
            // "Cancer-associated fibroblast (CAF)" is no gene, whatever HGNC's aliases say.
            const bool is_sure = short_meaning && std::ranges::any_of(short_form, is_digit);
            if (!is_sure) meaning = Entry{};
        } else if (!meaning) {
            meaning = Entry{"", EntityType::protein, {}, short_form};
        }
        if (!meaning) return;
        define(short_form, *meaning);
        if (short_form.ends_with('s')) {
            define(short_form.substr(0, short_form.size() - 1), *meaning);
        }
        if (meaning->type != EntityType::none) define(long_form, *meaning);
    }

    /// "A, also known as B" and "A (also called B)".
    void read_other_name(const Words& tokens, Index also) {
        if (!is_one_of(tokens[also + 1].text, {"known", "called", "named", "termed", "referred"})) {
            return;
        }
        auto second = also + 2;
        while (second + 1 < tokens.size() && is_one_of(tokens[second].text, {"to", "as"})) ++second;
        auto end = also;
        while (end > 1 && is_one_of(tokens[end - 1].text, {",", "(", "is", "which"})) --end;
        auto begin = end - 1;
        while (begin > 0 && tokens[begin].is(Trait::joined) && tokens[begin - 1].text != "(") {
            --begin;
        }
        const auto first_name = text_of(std::span(tokens).subspan(begin, end - begin));
        const auto first = meaning_of(tokens, begin, end);
        const auto other = matcher_.longest_at(tokens, second, tokens.size());
        if (first && is_molecule(first->type) &&
            (!other || other->entry.standing >= Lexicon::Standing::alias)) {
            const auto length = other ? other->end - second : 1;
            const auto name = text_of(std::span(tokens).subspan(second, length));
            if (looks_like_name(name)) define(name, *first);
        } else if (!first && other && looks_like_name(first_name)) {
            define(first_name, other->entry);
        }
    }

    const Grammar& grammar_;
    Lexicon nothing_;
    NameMatcher matcher_;
    Lexicon defined_;
    std::set<std::string> seen_;
};

}  // namespace

Lexicon definitions_in(std::span<const TokenisedSentence> sentences, const Grammar& grammar,
                       const Lexicon& lexicon) {
    Definitions definitions(grammar, lexicon);
    for (const auto& sentence : sentences) definitions.read(sentence.tokens);
    return definitions.take();
}

}  // namespace tutti::reading
