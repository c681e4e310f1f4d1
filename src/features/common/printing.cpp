#include "features/common/printing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/core/text.hpp"

namespace tutti {

std::string print_json(const Json& object) {
    // A path need not be UTF-8.
    return object.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string with_notes(std::string summary, const std::vector<std::string>& warnings) {
    constexpr std::size_t most_shown = 20;
    if (!warnings.empty()) summary += "\nNotes:\n";
    for (std::size_t i = 0; i < std::min(warnings.size(), most_shown); ++i) {
        summary += fmt::format("  {}\n", on_one_line(warnings[i]));
    }
    if (warnings.size() > most_shown) {
        summary += fmt::format("  and {} more\n", warnings.size() - most_shown);
    }
    return summary;
}

std::string aligned(const Rows& rows) {
    std::vector<std::size_t> widths;
    for (const auto& cells : rows) {
        widths.resize(std::max(widths.size(), cells.size()));
        for (std::size_t i = 0; i < cells.size(); ++i) {
            widths[i] = std::max(widths[i], cells[i].size());
        }
    }
    std::string text;
    for (const auto& cells : rows) {
        std::string line;
        for (std::size_t i = 0; i < cells.size(); ++i) {
            if (widths[i] > 0) line += fmt::format("  {:{}}", on_one_line(cells[i]), widths[i]);
        }
        text += line.erase(line.find_last_not_of(' ') + 1) + '\n';
    }
    return text;
}

std::string section(std::string_view heading, Rows rows) {
    constexpr std::size_t most_rows = 12;
    if (rows.empty()) return {};
    const auto hidden = rows.size() - std::min(rows.size(), most_rows);
    rows.resize(rows.size() - hidden);
    return fmt::format("\n{}:\n{}{}", heading, aligned(rows),
                       hidden == 0 ? "" : fmt::format("  and {} more\n", hidden));
}

}  // namespace tutti
