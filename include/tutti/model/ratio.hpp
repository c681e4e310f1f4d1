#pragma once

#include <compare>
#include <cstdint>

namespace tutti {

/// An exact fraction with a positive denominator. Rounding would move elements by a level too many.
struct Ratio {
    std::int64_t numerator = 0;
    std::int64_t denominator = 1;

    friend std::weak_ordering operator<=>(Ratio a, Ratio b) {
        return a.numerator * b.denominator <=> b.numerator * a.denominator;
    }
    friend bool operator==(Ratio a, Ratio b) { return std::is_eq(a <=> b); }

    friend Ratio operator-(Ratio a, Ratio b) {
        return {a.numerator * b.denominator - b.numerator * a.denominator,
                a.denominator * b.denominator};
    }
    friend Ratio operator*(Ratio a, Ratio b) {
        return {a.numerator * b.numerator, a.denominator * b.denominator};
    }

    /// For fractions that are not negative.
    std::int64_t ceiling() const { return (numerator + denominator - 1) / denominator; }

    void fields(auto&& visit) { visit(numerator, denominator); }
};

}  // namespace tutti
