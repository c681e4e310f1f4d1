#include <algorithm>
#include <optional>
#include <unordered_set>

#include "base/core/text.hpp"
#include "features/read/io/paper_parts.hpp"

namespace tutti {
namespace {

constexpr std::string_view soft_hyphen = "\u00AD";

bool is_in_word(char c) {
    return is_name_character(c) || static_cast<unsigned char>(c) >= 0x80;
}

std::string_view first_word(std::string_view text) {
    return text.substr(0, std::ranges::find_if_not(text, is_in_word) - text.begin());
}

std::string_view last_word(std::string_view text) {
    return text.substr(text.rend() - std::find_if_not(text.rbegin(), text.rend(), is_in_word));
}

/// Decides whether a hyphen at the end of a line belongs to the word.
class HyphenJudge {
public:
    explicit HyphenJudge(std::string_view text) {
        for (std::size_t at = 0; at < text.size(); ++at) {
            const auto word = first_word(text.substr(at));
            at += word.size();
            if (word.empty() || at == text.size()) continue;
            const auto next = text[at] == '-' ? first_word(text.substr(at + 1)) : "";
            if (text[at] != '-') spellings_.insert(word);
            if (!next.empty()) spellings_.emplace(word.data(), word.size() + 1 + next.size());
        }
    }

    bool keeps(std::string_view left, std::string_view right) const {
        const std::string start(left);
        if (spellings_.contains(start + '-' + std::string(right))) return true;
        if (spellings_.contains(start + std::string(right))) return false;
        if (!is_small_letter(right[0]) || left.size() < 2 ||
            !std::ranges::all_of(left.substr(1), is_small_letter)) {
            return true;
        }
        if (is_one_of(left, {"in", "un", "de", "re", "inter", "trans", "auto", "over", "hyper"})) {
            return false;
        }
        return is_one_of(right, {"dependent",  "independent", "induced",    "inducible", "inducing",
                                 "mediated",   "activated",   "activating", "binding",   "bound",
                                 "associated", "deficient",   "null",       "specific",  "driven",
                                 "stimulated", "treated",     "related",    "regulated", "positive",
                                 "negative",   "expressing",  "like",       "type",      "dead",
                                 "depleted",   "interacting", "responsive", "catenin"}) ||
               (!is_small_letter(left[0]) && left.size() > 2 && spellings_.contains(left));
    }

private:
    std::unordered_set<std::string_view> spellings_;
};

/// The hyphen that a text ends in, if it does.
std::string_view hyphen_ending(std::string_view text) {
    for (const auto hyphen : std::initializer_list<std::string_view>{"-", "\u2010", soft_hyphen}) {
        if (text.ends_with(hyphen)) return hyphen;
    }
    return {};
}

}  // namespace

std::string with_whole_words(std::string_view text) {
    std::optional<HyphenJudge> judge;
    std::string whole;
    std::size_t copied = 0;
    for (auto end = text.find('\n'); end != std::string_view::npos;
         end = text.find('\n', end + 1)) {
        auto before = text.substr(0, end);
        while (before.ends_with(' ')) before.remove_suffix(1);
        const auto hyphen = hyphen_ending(before);
        if (hyphen.empty()) continue;
        before.remove_suffix(hyphen.size());
        const auto next = std::min(text.find_first_not_of(" \t", end + 1), text.size());
        const auto left = last_word(before);
        const auto right = first_word(text.substr(next));
        // "EGF- and FGF-induced" is no one word.
        if (left.empty() || right.empty() || is_one_of(right, {"and", "or", "but", "to"})) continue;
        if (!judge) judge.emplace(text);
        whole += before.substr(copied);
        if (hyphen != soft_hyphen && judge->keeps(left, right)) whole += hyphen;
        copied = next;
    }
    return whole += text.substr(copied);
}

}  // namespace tutti
