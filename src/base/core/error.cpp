#include "tutti/error.hpp"

#include <fmt/core.h>

namespace tutti {
namespace {

std::string describe(const Place& place) {
    std::string text = place.file;
    if (place.row != 0) text += fmt::format(", row {}", place.row);
    if (!place.column.empty()) text += fmt::format(", column '{}'", place.column);
    return text;
}

}  // namespace

Place place_of_line(std::string_view file, std::size_t line) {
    return {fmt::format("{}, line {}", file, line)};
}

InputError::InputError(const Place& place, std::string_view message)
    : std::runtime_error(fmt::format("{}: {}", describe(place), message)),
      place_(std::make_shared<const Place>(place)) {}

}  // namespace tutti
