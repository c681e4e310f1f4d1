#include "tutti/ratio.hpp"

#include <numeric>

namespace tutti {
namespace {

Ratio reduced(Ratio ratio) {
    const auto common = std::gcd(ratio.numerator, ratio.denominator);
    return {ratio.numerator / common, ratio.denominator / common};
}

}  // namespace

Ratio operator+(Ratio a, Ratio b) {
    if (a.denominator == b.denominator) return {a.numerator + b.numerator, a.denominator};
    const auto common = std::lcm(a.denominator, b.denominator);
    return {a.numerator * (common / a.denominator) + b.numerator * (common / b.denominator),
            common};
}

Ratio operator*(Ratio a, Ratio b) {
    return {a.numerator * b.numerator, a.denominator * b.denominator};
}

std::optional<Ratio> parse_decimal(std::string_view digits) {
    constexpr std::int64_t limit = 1'000'000'000'000'000;
    Ratio ratio;
    bool past_point = false;
    for (const char digit : digits) {
        if (digit == '.' && !past_point) {
            past_point = true;
            continue;
        }
        ratio = {ratio.numerator * 10 + (digit - '0'), ratio.denominator * (past_point ? 10 : 1)};
        if (digit < '0' || digit > '9' || ratio.numerator >= limit || ratio.denominator > limit) {
            return std::nullopt;
        }
    }
    if (digits.empty()) return std::nullopt;
    return reduced(ratio);
}

std::string print_decimal(Ratio ratio) {
    if (ratio.numerator < 0) return '-' + print_decimal(-ratio);
    auto text = std::to_string(ratio.numerator / ratio.denominator);
    auto rest = ratio.numerator % ratio.denominator;
    if (rest != 0) text += '.';
    for (int places = 0; rest != 0 && places < 15; ++places, rest = rest * 10 % ratio.denominator) {
        text += static_cast<char>('0' + rest * 10 / ratio.denominator);
    }
    return text;
}

}  // namespace tutti
