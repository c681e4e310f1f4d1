#include <set>

#include "base/core/name_key.hpp"
#include "base/core/text.hpp"
#include "features/read/reader/matches.hpp"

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
    Definitions(const Grammar& grammar, const Knowledge& knowledge)
        : grammar_(grammar),
          ontology_(knowledge.ontology),
          matcher_(grammar, knowledge.lexicon, nothing_) {}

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

    /// Judged by its head: the last word, or the one before "of", less any numbering.
    bool names_a_protein(std::span<const Word> long_form) const {
        const auto is_link = [](const Word& token) {
            return is_one_of(token.text, {"of", "for", "with"});
        };
        const auto& last = long_form.back().text;
        if (is_number(last) || last.size() == 1 || is_one_of(last, {"alpha", "beta", "gamma"})) {
            return true;
        }
        const auto is_head = [&](const Word& token) {
            const auto text = lower_case(token.text);
            const auto singular =
                std::string_view(text).substr(0, text.size() - (text.ends_with('s') ? 1 : 0));
            return grammar_.classes.protein_heads.has(token) || looks_like_name(token.text) ||
                   (singular.size() > 4 && singular.ends_with("in") &&
                    !is_one_of(singular, {"domain", "strain", "chain", "brain"})) ||
                   (singular.ends_with("ase") &&
                    !is_one_of(singular, {"disease", "phase", "release", "base", "database"}));
        };
        const auto link = std::ranges::find_if(long_form, is_link);
        return is_head(long_form.back()) || (link != long_form.begin() && is_head(*(link - 1)));
    }

    /// Whether a gene's name in words has anything in common with a long form. "Alkaline
    /// phosphatase (ALP)" is not the chemokine with that alias.
    bool agrees(const Entry& gene, std::span<const Word> long_form) const {
        const auto name = lower_case(ontology_[Ontology::Part::full_names].first(gene.name));
        return name.empty() || gene.standing < Lexicon::Standing::official ||
               std::ranges::any_of(gene.text, is_digit) ||
               std::ranges::any_of(long_form, [&](const Word& token) {
                   return token.text.size() > 3 && !grammar_.classes.stop_words.has(token) &&
                          name.find(lower_case(token.text.substr(0, 5))) != std::string::npos;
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
        const auto long_meaning = meaning_of(tokens, *start, open);
        const auto short_meaning = meaning_of(tokens, open + 1, close);
        // "Dominant-negative Akt1 (DN-Akt1)" defines nothing new.
        if (!long_meaning && !short_meaning && close > open + 2 &&
            meaning_of(tokens, close - 1, close)) {
            return;
        }
        auto meaning = shared_meaning(words, long_meaning, short_meaning);
        if (meaning.type == EntityType::protein && meaning.name.empty()) meaning.name = short_form;
        define(short_form, meaning);
        if (short_form.ends_with('s')) define(short_form.substr(0, short_form.size() - 1), meaning);
        const bool holds_gene = words.size() > 1 && !long_meaning && !short_meaning &&
                                meaning_of(tokens, open - 1, open);
        if (meaning.type != EntityType::none && !holds_gene) define(long_form, meaning);
    }

    Entry shared_meaning(std::span<const Word> long_form, const std::optional<Entry>& of_long,
                         const std::optional<Entry>& of_short) const {
        if (of_short && of_short->standing == Lexicon::Standing::model) return *of_short;
        const bool is_protein = names_a_protein(long_form);
        const bool short_is_gene = of_short && is_gene_product(of_short->type);
        const bool short_fits = short_is_gene && is_protein && agrees(*of_short, long_form);
        if (of_long && (!short_fits || (is_molecule(of_long->type) &&
                                        of_long->standing != Lexicon::Standing::weak))) {
            return *of_long;
        }
        if (of_short &&
            (!short_is_gene || short_fits || std::ranges::any_of(of_short->text, is_digit))) {
            return *of_short;
        }
        // "Cancer-associated fibroblast (CAF)" is no gene, whatever HGNC's aliases say.
        return {"", is_protein ? EntityType::protein : EntityType::none};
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
    const Ontology& ontology_;
    Lexicon nothing_;
    NameMatcher matcher_;
    Lexicon defined_;
    std::set<std::string> seen_;
};

}  // namespace

Lexicon definitions_in(std::span<const TokenisedSentence> sentences, const Grammar& grammar,
                       const Knowledge& knowledge) {
    Definitions definitions(grammar, knowledge);
    for (const auto& sentence : sentences) definitions.read(sentence.tokens);
    return definitions.take();
}

}  // namespace tutti::reading
