#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tutti {

__extension__ using WideInteger = __int128;

/// An exact fraction with a positive denominator. Rounding would move elements by a level too many.
/// `check_precision` makes sure that the sums and products of a rule fit.
struct Ratio {
    std::int64_t numerator = 0;
    std::int64_t denominator = 1;

    friend std::weak_ordering operator<=>(Ratio a, Ratio b) {
        return WideInteger{a.numerator} * b.denominator <=>
               WideInteger{b.numerator} * a.denominator;
    }
    friend bool operator==(Ratio a, Ratio b) { return std::is_eq(a <=> b); }

    Ratio operator-() const { return {-numerator, denominator}; }
    /// One minus this.
    Ratio complement() const { return {denominator - numerator, denominator}; }

    void fields(auto&& visit) { visit(numerator, denominator); }
};

Ratio operator+(Ratio a, Ratio b);
Ratio operator*(Ratio a, Ratio b);

/// Digits with at most one decimal point; absent if there are more than 15.
std::optional<Ratio> parse_decimal(std::string_view digits);
/// For fractions that came from `parse_decimal`.
std::string print_decimal(Ratio ratio);

}  // namespace tutti
