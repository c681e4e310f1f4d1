#pragma once

#include <array>
#include <cstddef>
#include <stdexcept>
#include <string_view>

namespace tutti {

template <class Enum>
struct NamedValue {
    Enum value;
    std::string_view name;
};

/// The names, each at the place of its enumerator, whatever their order here. It does not compile
/// if an enumerator is named twice, or one before the last is left out.
template <class Enum, std::size_t Count>
// NOLINTNEXTLINE(modernize-avoid-c-arrays): only these let the count be deduced
consteval std::array<std::string_view, Count> enum_names(const NamedValue<Enum> (&values)[Count]) {
    std::array<std::string_view, Count> names{};
    for (const auto& [value, name] : values) {
        auto& place = names.at(static_cast<std::size_t>(value));
        if (!place.empty()) throw std::logic_error("an enumerator is named twice");
        place = name;
    }
    return names;
}

}  // namespace tutti
