#include "features/read/reader/residues.hpp"

#include "base/core/text.hpp"

namespace tutti::reading {
namespace {

/// "Gly", "13" and "Asp".
struct Notation {
    std::string_view before;
    std::string_view digits;
    std::string_view after;

    explicit Notation(std::string_view text) {
        constexpr std::string_view all_digits = "0123456789";
        const auto start = std::min(text.find_first_of(all_digits), text.size());
        const auto end = std::min(text.find_first_not_of(all_digits, start), text.size());
        before = text.substr(0, start);
        digits = text.substr(start, end - start);
        after = text.substr(end);
    }
};

bool is_residue(std::string_view text) {
    if (text.empty() || text.size() > 13) return false;
    return (text.size() > 1 || is_capital(text[0])) && residue_named(text).has_value();
}

/// Those that are modified, and so are named as sites without a number.
bool is_site_residue(std::string_view text) {
    if (text.size() < 3 || text.size() > 11) return false;
    if (text.ends_with('s') && text.size() > 4) text.remove_suffix(1);
    return is_one_of(
        text, {"ser", "thr", "tyr", "lys", "arg", "cys", "asn", "serine", "threonine", "tyrosine",
               "tyrosyl", "lysine", "arginine", "cysteine", "proline", "histidine", "asparagine"});
}

std::string_view text_at(const Words& tokens, Index at) {
    return at < tokens.size() ? std::string_view(tokens[at].text) : "";
}

bool is_position(const Words& tokens, Index at) {
    return is_number(text_at(tokens, at)) && tokens[at].text.size() <= 4;
}

/// Reads one site, and leaves its residue for the numbers that may follow.
bool read_site(const Words& tokens, Index at, std::string& residue, SiteList& list) {
    const auto text = text_at(tokens, at);
    const Notation parts(text);
    const auto add = [&](Index end, std::string name) {
        list.items.push_back({{tokens[at].span.begin, tokens[end - 1].span.end}, std::move(name)});
        list.end = end;
        return true;
    };
    if (!residue.empty() && is_position(tokens, at)) {
        return add(at + 1, residue + std::string(text));
    }
    if (!parts.after.empty() || parts.digits.size() > 4) return false;
    if (!parts.digits.empty()) {
        const bool follows_cue =
            at > 0 && is_one_of(tokens[at - 1].text, {"at", "on", "p", "residue"});
        const bool is_letter_site =
            parts.before != "P" && (parts.digits.size() > 1 || !residue.empty());
        if (!(is_letter_site || follows_cue || parts.before.size() > 2) ||
            !is_residue(parts.before)) {
            return false;
        }
        residue = parts.before;
        return add(at + 1, std::string(text));
    }
    auto number = at + 1;
    if (is_one_of(text_at(tokens, number), {"residue", "residues"})) ++number;
    const auto bare_end = number;
    if (is_one_of(text_at(tokens, number), {"-", "("})) ++number;
    if (!is_site_residue(text)) return false;
    const auto singular =
        text.substr(0, text.size() - (text.size() > 4 && text.ends_with('s') ? 1 : 0));
    if (!is_position(tokens, number)) {
        residue.clear();
        return add(bare_end, singular == "tyrosyl" ? "tyrosine" : std::string(singular));
    }
    residue = std::string(singular) + (tokens[number - 1].text == "-" ? '-' : ' ');
    const bool is_closed = tokens[number - 1].text == "(" && text_at(tokens, number + 1) == ")";
    return add(number + (is_closed ? 2 : 1), residue + tokens[number].text);
}

}  // namespace

Index past_separator(const Words& words, Index at) {
    if (text_at(words, at) == "," || text_at(words, at) == "/") ++at;
    if (text_at(words, at) == "and" && text_at(words, at + 1) == "/") at += 2;
    if (is_one_of(text_at(words, at), {"and", "or", "nor"})) return at + 1;
    const bool is_as_well_as = text_at(words, at) == "as" && text_at(words, at + 1) == "well" &&
                               text_at(words, at + 2) == "as";
    return is_as_well_as ? at + 3 : at;
}

std::optional<SiteList> sites_at(const Words& tokens, Index at) {
    SiteList list;
    std::string residue;
    if (!read_site(tokens, at, residue, list)) return std::nullopt;
    for (auto next = past_separator(tokens, list.end);
         next > list.end && read_site(tokens, next, residue, list);) {
        next = past_separator(tokens, list.end);
    }
    return list;
}

Index mutation_end(const Words& tokens, Index at) {
    const std::string_view text = tokens[at].text;
    const Notation parts(text);
    if (text.starts_with("Delta") && text.size() > 5 &&
        (is_capital(text[5]) || is_digit(text[5]))) {
        return at + 1;
    }
    if (parts.digits.empty()) return at;
    if (parts.before.empty() && is_one_of(parts.after, {"A", "C", "G", "T"}) &&
        text_at(tokens, at + 1) == ">" &&
        is_one_of(text_at(tokens, at + 2), {"A", "C", "G", "T"})) {
        return at + 3;
    }
    for (const std::string_view change : {"del", "ins", "dup", "fs"}) {
        const bool is_after = parts.after.find(change) != std::string_view::npos &&
                              (parts.before.empty() || is_residue(parts.before));
        if ((is_after && parts.after.find("delta") == std::string_view::npos) ||
            (parts.before.starts_with(change) && parts.before.size() <= 4)) {
            return at + 1;
        }
    }
    const bool is_substitution =
        is_residue(parts.before) && (is_residue(parts.after) || parts.after == "X") &&
        parts.digits.size() <= 4 && parts.digits.size() + parts.before.size() > 2;
    return is_substitution ? at + 1 : at;
}

Mutation mutation_written(std::string_view text) {
    const Notation parts(text);
    if (!is_residue(parts.before) || !is_residue(parts.after)) return {};
    return {std::string(parts.digits), residue_named(parts.before).value_or(0),
            residue_named(parts.after).value_or(0)};
}

}  // namespace tutti::reading
