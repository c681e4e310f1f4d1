#include "model/io/bnet_lines.hpp"

#include <algorithm>

#include "base/core/name_key.hpp"
#include "base/core/text.hpp"

namespace tutti {
namespace {

constexpr std::string_view separators = ",;\t";

std::string singular_key(std::string_view word) {
    auto key = name_key(word);
    if (key.ends_with('S')) key.pop_back();
    return key;
}

/// Leaves "target, rule" of a row of a table. R begins each row with its number.
std::string plain_code(std::string code, char separator, bool has_row_names) {
    std::erase(code, '"');
    std::ranges::replace(code, separator, ',');
    if (has_row_names) code.erase(0, code.find(',') + 1);
    while (std::ranges::count(code, ',') > 1 || trim(code) == ",") {
        // A rule that is chosen with probability 1 is an ordinary rule.
        const auto last = trim(std::string_view(code).substr(code.rfind(',') + 1));
        if (!last.empty() && parse_number(last) != 1.0) break;
        code.erase(code.rfind(','));
        if (!last.empty()) break;
    }
    return code;
}

}  // namespace

bool is_bnet_header(std::string_view line) {
    if (name_key(line).starts_with("TARGETSF")) return true;
    auto words = split(code_of(line), separators);
    std::erase(words, "\"\"");
    if (words.size() == 3 && name_key(words.back()).starts_with("PROB")) words.pop_back();
    return words.size() == 2 &&
           is_one_of(singular_key(words[0]),
                     {"target", "node", "gene", "variable", "specie", "name", "element",
                      "component", "output", "targetnode"}) &&
           is_one_of(singular_key(words[1]),
                     {"factor", "rule", "function", "expression", "formula", "regulator", "logic",
                      "equation", "input", "updaterule", "updatefunction", "booleanrule",
                      "booleanfunction", "logicalrule", "logicalfunction"});
}

BnetLines plain_bnet_lines(std::string_view text) {
    BnetLines plain;
    std::optional<char> separator;
    bool has_row_names = false;
    for (const auto line : lines_of(text)) {
        const auto code = code_of(line);
        auto& kept = plain.lines.emplace_back(line);
        if (trim(code).empty()) continue;
        if (!separator) {
            const auto found = std::ranges::find_if(
                separators, [&](char c) { return trim(code).find(c) != std::string_view::npos; });
            separator = found == separators.end() ? ',' : *found;
            if (is_bnet_header(code)) {
                plain.header = plain.lines.size() - 1;
                has_row_names = trim(code).starts_with("\"\"") || code.starts_with(*separator);
                if (split(code, ", ") != std::vector<std::string_view>{"targets", "factors"}) {
                    kept.replace(0, code.size(), "targets, factors");
                }
                continue;
            }
        }
        kept.replace(0, code.size(), plain_code(std::string(code), *separator, has_row_names));
    }
    return plain;
}

}  // namespace tutti
