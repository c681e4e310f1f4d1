#include "features/read/reader/query.hpp"

#include "base/core/scanner.hpp"
#include "base/core/text.hpp"
#include "features/read/reader/tokens.hpp"

namespace tutti::reading {
namespace {

/// Each word after a space. Digits and Greek letters are words of their own, so that "IL6" finds
/// "IL-6" and "TGF-beta" finds "TGFβ".
std::string words_of(std::string_view text, Span part) {
    std::string words;
    for (const auto& token : tokens_of(text, part)) {
        if (!is_wordy(token)) continue;
        const auto plain = lower_case(token.text);
        for (std::size_t i = 0; i < plain.size(); ++i) {
            const auto rest = std::string_view(plain).substr(i);
            const bool is_greek =
                is_one_of(rest.substr(0, 5), {"alpha", "gamma", "delta", "kappa"}) ||
                rest.starts_with("beta");
            if (i == 0 || is_greek || is_digit(plain[i]) != is_digit(plain[i - 1])) words += ' ';
            words += plain[i];
        }
    }
    return words;
}

}  // namespace

class Query::Parser {
public:
    explicit Parser(std::string_view text) : scanner_(text) {}

    Clause whole() {
        if (scanner_.at_end()) return {};
        auto clause = alternatives();
        if (!scanner_.at_end()) scanner_.fail("this bracket was never opened");
        return clause;
    }

private:
    std::string_view next_word() const {
        return scanner_.rest().substr(0, scanner_.rest().find_first_of(" \t\n()\""));
    }

    bool accept(std::string_view keyword) {
        return is_one_of(next_word(), {keyword}) && scanner_.accept(next_word());
    }

    Clause alternatives() {
        Clause clause{Clause::Kind::any, {conditions()}};
        while (accept("OR")) clause.parts.push_back(conditions());
        return clause;
    }

    Clause conditions() {
        Clause clause{Clause::Kind::all, {term()}};
        while (!scanner_.at_end() && !scanner_.sees(")") && !is_one_of(next_word(), {"OR"})) {
            accept("AND");
            clause.parts.push_back(term());
        }
        return clause;
    }

    Clause term() {
        if (accept("NOT")) return {Clause::Kind::none, {scanner_.nested([&] { return term(); })}};
        if (scanner_.accept("(")) {
            auto clause = scanner_.nested([&] { return alternatives(); });
            scanner_.expect(")", "close the bracket");
            return clause;
        }
        auto text = next_word();
        if (scanner_.sees("\"")) {
            const auto end = scanner_.rest().find('"', 1);
            if (end == std::string_view::npos) scanner_.fail("close the quotation marks");
            text = scanner_.rest().substr(0, end + 1);
        }
        if (text.find('[') != std::string_view::npos) {
            scanner_.fail("fields such as [Title] are not known; leave them out");
        }
        auto phrase = words_of(text, {0, static_cast<std::uint32_t>(text.size())});
        if (phrase.empty() || is_one_of(text, {"AND", "OR"})) {
            scanner_.fail("expected a word to search for");
        }
        scanner_.accept(text);
        if (!text.ends_with('*') && !text.ends_with("*\"")) phrase += ' ';
        return {Clause::Kind::phrase, {}, phrase};
    }

    Scanner scanner_;
};

Query::Query(std::string_view text) : root_(Parser(text).whole()) {}

bool Query::Clause::holds(std::string_view words) const {
    if (kind == Kind::phrase) return words.find(phrase) != std::string_view::npos;
    const auto part_holds = [&](const Clause& part) { return part.holds(words); };
    if (kind == Kind::all) return std::ranges::all_of(parts, part_holds);
    return std::ranges::any_of(parts, part_holds) == (kind == Kind::any);
}

bool Query::selects(const Paper& paper) const {
    if (root_.parts.empty()) return true;
    std::string words;
    for (const auto& passage : paper.passages) words += words_of(paper.text, passage.span) + " .";
    return root_.holds(words);
}

}  // namespace tutti::reading
