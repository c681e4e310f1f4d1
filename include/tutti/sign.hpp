#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace tutti {

enum class Sign : std::uint8_t { positive, negative };

inline constexpr std::array both_signs{Sign::positive, Sign::negative};

constexpr Sign opposite(Sign sign) {
    return sign == Sign::positive ? Sign::negative : Sign::positive;
}

constexpr std::string_view name_of(Sign sign) {
    return sign == Sign::positive ? "positive" : "negative";
}

/// One value for each sign.
template <class T>
struct BySign {
    T positive{};
    T negative{};

    T& operator[](Sign sign) { return sign == Sign::positive ? positive : negative; }
    const T& operator[](Sign sign) const { return sign == Sign::positive ? positive : negative; }

    void fields(auto&& visit) { visit(positive, negative); }
};

}  // namespace tutti
