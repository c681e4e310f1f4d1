#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tutti {

/// The lines of a .bnet file in the plain form "target, rule", however a spreadsheet or R saved it.
struct BnetLines {
    std::vector<std::string> lines;
    std::optional<std::size_t> header;
};

BnetLines plain_bnet_lines(std::string_view text);

/// A line without its comment.
inline std::string_view code_of(std::string_view line) {
    return line.substr(0, line.find('#'));
}

/// "targets, factors", or other words for the two.
bool is_bnet_header(std::string_view line);

}  // namespace tutti
