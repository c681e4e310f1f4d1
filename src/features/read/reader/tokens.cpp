#include "features/read/reader/tokens.hpp"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include "base/core/collections.hpp"
#include "base/core/name_key.hpp"
#include "base/core/text.hpp"

namespace tutti::reading {
namespace {

/// Sequences and addresses can be any length; only their start is matched.
constexpr std::size_t longest_token = 80;

struct Character {
    enum class Kind : std::uint8_t { space, letter, mark };

    Kind kind;
    std::string plain{};
};

Character unusual_character(UChar32 code, std::string_view bytes) {
    using Kind = Character::Kind;
    if (code == 0xAD || u_charType(code) == U_NON_SPACING_MARK) return {Kind::letter};
    if (code < 0 || u_isUWhiteSpace(code) != 0 || u_iscntrl(code) != 0) return {Kind::space};
    if (u_hasBinaryProperty(code, UCHAR_DASH) != 0) return {Kind::mark, "-"};
    if (code == U'’' || code == U'‘' || code == U'′') return {Kind::mark, "'"};
    if (code == U'“' || code == U'”') return {Kind::mark, "\""};
    if (code == U'∕' || code == U'⁄') return {Kind::mark, "/"};
    if (code == U'Δ' || code == U'∆') return {Kind::letter, "Delta"};
    if (u_isalnum(code) == 0) return {Kind::mark, std::string(bytes)};
    auto spelled = name_key(bytes);
    if (spelled.size() > 1 || u_isupper(code) == 0) spelled = lower_case(spelled);
    return {Kind::letter, spelled.empty() ? "x" : spelled};
}

/// Reads the character at `at`, and moves past it.
Character next_character(std::string_view text, std::uint32_t& at) {
    using Kind = Character::Kind;
    const char c = text[at];
    if (static_cast<unsigned char>(c) >= 0x80) {
        const auto start = at;
        UChar32 code = 0;
        U8_NEXT(text.data(), at, text.size(), code);  // NOLINT: ICU's macro
        return unusual_character(code, text.substr(start, at - start));
    }
    const bool is_decimal_point = c == '.' && at > 0 && at + 1 < text.size() &&
                                  is_digit(text[at - 1]) && is_digit(text[at + 1]);
    ++at;
    if (static_cast<unsigned char>(c) <= ' ') return {Kind::space};
    return {is_name_character(c) || is_decimal_point ? Kind::letter : Kind::mark, {c}};
}

bool is_text(const Words& tokens, std::size_t at, std::string_view text) {
    return at < tokens.size() && tokens[at].text == text;
}

/// How many tokens from here on are really one, and what it is.
std::pair<std::size_t, std::string> unit_at(const Words& tokens, std::size_t at,
                                            const Grammar& grammar) {
    const auto& text = tokens[at].text;
    const auto is_sign = [&](std::size_t i) {
        return is_text(tokens, i, "-") || is_text(tokens, i, "+");
    };
    if (is_sign(at) && is_text(tokens, at + 1, "/") && is_sign(at + 2)) {
        return {3, text + '/' + tokens[at + 2].text};
    }
    if (text == "'" && is_text(tokens, at + 1, "s")) return {2, "'s"};
    if (text == "'" && is_text(tokens, at + 1, "t")) return {2, "not"};
    if (text.ends_with('n') && text != "can" && is_text(tokens, at + 1, "'") &&
        is_text(tokens, at + 2, "t")) {
        return {1, text == "won" ? "will" : text.substr(0, text.size() - 1)};
    }
    const auto stem = at + (is_text(tokens, at + 1, "-") ? 2 : 1);
    if (stem < tokens.size() && grammar.classes.prefixes.has(tokens[at].form) &&
        (stem == at + 2 || is_one_of(text, {"up", "down", "wild", "dominant", "knock"}))) {
        Word whole{{}, text + tokens[stem].text};
        grammar.vocabulary.look_up(whole);
        if (whole.lemma != 0) return {stem + 1 - at, whole.text};
    }
    return {1, ""};
}

/// Joins "up-regulate", "-/-" and the like, and looks all tokens up.
Words with_units(Words tokens, const Grammar& grammar) {
    for (auto& token : tokens) grammar.vocabulary.look_up(token);
    Words units;
    units.reserve(tokens.size());
    for (std::size_t at = 0; at < tokens.size();) {
        auto [length, text] = unit_at(tokens, at, grammar);
        const auto end = tokens[at + length - 1].span.end;
        auto& unit = units.emplace_back(std::move(tokens[at]));
        at += length;
        if (text.empty()) continue;
        unit.span.end = end;
        unit.text = std::move(text);
        grammar.vocabulary.look_up(unit);
    }
    return units;
}

bool overlaps_any(const std::vector<Span>& spans, Span span) {
    const auto found = std::ranges::upper_bound(spans, span.begin, {}, &Span::end);
    return found != spans.end() && found->overlaps(span);
}

/// "Lee, 2011" and "Smith and Jones 2004a", but not "serine 1981".
bool ends_with_author_and_year(std::span<const Word> inside) {
    if (inside.size() < 2) return false;
    const auto& year = inside.back().text;
    if (year.size() < 4 || year.size() > 5 || !is_number(year.substr(0, 4)) ||
        !is_one_of(year.substr(0, 2), {"19", "20"})) {
        return false;
    }
    const bool has_comma = inside.size() > 2 && inside[inside.size() - 2].text == ",";
    const auto& author = inside[inside.size() - (has_comma ? 3 : 2)].text;
    return is_capital(author[0]) && std::ranges::none_of(author, is_digit) &&
           (has_comma || (author.size() > 3 && !author.ends_with("ine")));
}

/// Whether what stands in a pair of brackets only cites a paper or points to a figure.
bool is_reference(std::span<const Word> inside, bool is_square, const Grammar& grammar) {
    const auto first = std::ranges::find_if(inside, is_wordy);
    if (first == inside.end()) {
        return std::ranges::none_of(inside, [](const Word& token) {
            return token.text.size() == 3;  // "(-/-)"
        });
    }
    if (grammar.classes.figures.has(*first) || ends_with_author_and_year(inside)) return true;
    const auto is_citation = [](const Word& token) {
        return token.text == "al" || token.text == "shown" || token.text == "unpublished";
    };
    const auto is_numeric = [](const Word& token) {
        return !is_wordy(token) || is_number(token.text);
    };
    return std::ranges::any_of(inside, is_citation) ||
           ((is_square || inside.size() <= 5) && std::ranges::all_of(inside, is_numeric));
}

Words without_noise(Words tokens, const Paper& paper, const std::vector<Span>& given,
                    const Grammar& grammar) {
    constexpr std::size_t longest_reference = 100;
    Words kept;
    kept.reserve(tokens.size());
    std::vector<std::size_t> open;
    for (auto& token : tokens) {
        if (token.text.starts_with("XREF_") || overlaps_any(paper.noise, token.span)) continue;
        if (token.text == "(" || token.text == "[") open.push_back(kept.size());
        if ((token.text == ")" || token.text == "]") && !open.empty()) {
            const auto start = open.back();
            open.pop_back();
            if (kept.size() - start < longest_reference &&
                !overlaps_any(given, {kept[start].span.begin, token.span.end}) &&
                is_reference(std::span(kept).subspan(start + 1), token.text == "]", grammar)) {
                kept.resize(start);
                continue;
            }
        }
        // What is left of a list of citations.
        if (token.text == "," && !kept.empty() && kept.back().text == ",") continue;
        kept.push_back(std::move(token));
    }
    return kept;
}

bool ends_sentence(const Words& tokens, std::size_t at, const Grammar& grammar) {
    const auto& mark = tokens[at].text;
    if (mark != "." && mark != "?" && mark != "!") return false;
    if (at == 0) return true;
    const auto& last = tokens[at - 1];
    const auto& next = tokens[at + 1];
    if (!is_wordy(next) && next.text != "(" && next.text != "\"") return false;
    if (grammar.classes.abbreviations.has(last.form)) return false;
    // "i.e." and "U.S." go on; so does "E. coli".
    const bool is_initial = last.text.size() == 1 && is_letter(last.text[0]);
    if (is_initial && at > 1 && tokens[at - 2].text == "." && last.is(Trait::joined)) return false;
    if (next.span.begin == tokens[at].span.end) {
        return last.text.size() > 2 && next.text.size() > 1 && is_capital(next.text[0]) &&
               !looks_like_name(next.text);
    }
    return is_capital(next.text[0]) || looks_like_name(next.text) ||
           (!is_initial && (!is_wordy(next) || last.text.size() > 3));
}

/// Where the sentence that begins here ends. An overlong one ends at its last pause.
std::size_t sentence_end(const Words& tokens, std::size_t begin, const Grammar& grammar) {
    constexpr std::size_t longest = max_words - 8;  // later steps may add a few words
    std::size_t pause = begin + longest;
    for (auto at = begin; at < begin + longest; ++at) {
        if (at + 1 == tokens.size() || ends_sentence(tokens, at, grammar)) return at + 1;
        const bool is_late = at > begin + longest / 2;
        if (tokens[at].text == ";" || (is_late && tokens[at].text == ",")) pause = at + 1;
    }
    return pause;
}

/// Tokens that never cross the bounds of a given protein or of noise.
Words passage_tokens(std::string_view text, Span passage, const std::vector<std::uint32_t>& cuts) {
    Words tokens;
    auto cut = std::ranges::upper_bound(cuts, passage.begin);
    for (auto begin = passage.begin; begin < passage.end;) {
        const auto end = cut != cuts.end() && *cut < passage.end ? *cut++ : passage.end;
        auto part = tokens_of(text, {begin, end});
        if (!tokens.empty() && !part.empty() && tokens.back().span.end == part[0].span.begin) {
            part[0].mark(Trait::joined);
        }
        std::ranges::move(part, std::back_inserter(tokens));
        begin = end;
    }
    return tokens;
}

}  // namespace

bool is_number(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, is_digit);
}

Words tokens_of(std::string_view text, Span part) {
    using Kind = Character::Kind;
    text = text.substr(0, part.end);
    Words tokens;
    tokens.reserve((part.end - part.begin) / 5 + 1);
    auto last = Kind::space;
    for (auto at = part.begin; at < part.end;) {
        const auto start = at;
        if (last == Kind::letter && is_name_character(text[at])) {
            while (at < part.end && is_name_character(text[at])) ++at;
            tokens.back().text +=
                text.substr(start, std::min<std::size_t>(at - start, longest_token));
            tokens.back().span.end = at;
            continue;
        }
        auto [kind, plain] = next_character(text, at);
        if (kind == Kind::letter && last == Kind::letter) {
            if (tokens.back().text.size() < longest_token) tokens.back().text += plain;
            tokens.back().span.end = at;
        } else if (plain.empty()) {
            kind = Kind::space;
        } else {
            tokens.push_back({{start, at}, std::move(plain)});
            if (last != Kind::space) tokens.back().mark(Trait::joined);
        }
        last = kind;
    }
    return tokens;
}

void split_token(Words& tokens, std::size_t at, std::size_t bytes, const Vocabulary& vocabulary) {
    const auto middle = static_cast<std::uint32_t>(tokens[at].span.begin + bytes);
    Word second{{middle, tokens[at].span.end}, tokens[at].text.substr(bytes)};
    second.mark(Trait::joined);
    vocabulary.look_up(second);
    tokens[at].span.end = middle;
    tokens[at].text.resize(bytes);
    vocabulary.look_up(tokens[at]);
    tokens.insert(tokens.begin() + at + 1, std::move(second));
}

std::vector<TokenisedSentence> sentences_of(const Paper& paper, const Grammar& grammar) {
    auto given = paper.proteins.value_or(std::vector<Span>{});
    sort_unique(given);
    std::vector<std::uint32_t> cuts;
    for (const auto& spans : {given, paper.noise}) {
        for (const auto span : spans) cuts.insert(cuts.end(), {span.begin, span.end});
    }
    sort_unique(cuts);

    std::vector<TokenisedSentence> sentences;
    for (Index passage = 0; passage < paper.passages.size(); ++passage) {
        auto tokens = passage_tokens(paper.text, paper.passages[passage].span, cuts);
        tokens = without_noise(with_units(std::move(tokens), grammar), paper, given, grammar);
        for (std::size_t begin = 0, end = 0; begin < tokens.size(); begin = end) {
            end = sentence_end(tokens, begin, grammar);
            const Span span{tokens[begin].span.begin, tokens[end - 1].span.end};
            if (std::none_of(tokens.begin() + begin, tokens.begin() + end, is_wordy)) continue;
            // The last token stays, since the next sentence may look back at it.
            Words own(std::make_move_iterator(tokens.begin() + begin),
                      std::make_move_iterator(tokens.begin() + end - 1));
            own.push_back(tokens[end - 1]);
            sentences.push_back({{span, passage}, std::move(own)});
        }
    }
    return sentences;
}

}  // namespace tutti::reading
