#include <fmt/core.h>

#include <limits>
#include <span>

#include "base/core/text.hpp"
#include "base/statistics/sequential_test.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();

/// A parameter lies strictly between its limits.
struct Parameter {
    std::string_view name;
    double above;
    double below;
};

constexpr Parameter threshold{"threshold", 0, 1};
constexpr Parameter odds{"odds", 1, unbounded};
// Finer resolutions would need more runs than anyone can wait for.
constexpr Parameter half_width{"half-width", 0.00009, 0.5};
constexpr Parameter cost{"cost", 0, unbounded};
constexpr Parameter coverage{"coverage", 0, 1};
constexpr Parameter alpha{"alpha", 0, 1e6};
constexpr Parameter beta{"beta", 0, 1e6};

std::vector<double> read_parameters(std::span<const std::string_view> words,
                                    std::initializer_list<Parameter> parameters) {
    if (words.size() != parameters.size() + 1) {
        std::string usage = upper_case(words.front());
        for (const auto& parameter : parameters) usage += fmt::format(" <{}>", parameter.name);
        throw InputError(fmt::format("write this test as \"{}\"", usage));
    }
    std::vector<double> values;
    for (const auto& [name, above, below] : parameters) {
        const auto word = words[values.size() + 1];
        const auto value = parse_number(word);
        if (!value || *value <= above || *value >= below) {
            throw InputError(
                fmt::format("the {} is {}; give a number above {}{}", name, excerpt(word), above,
                            below == unbounded ? "" : fmt::format(" and below {}", below)));
        }
        values.push_back(*value);
    }
    return values;
}

Interval indifference_region(double centre, double radius) {
    if (centre - radius <= 0 || centre + radius >= 1) {
        throw InputError(
            "the threshold give or take the half-width must stay between 0 and 1; "
            "choose a smaller half-width");
    }
    return {centre - radius, centre + radius};
}

}  // namespace

SequentialTest parse_test(std::string_view text) {
    const auto words = split(text, " \t");
    const auto keyword = words.empty() ? "" : upper_case(words.front());
    if (keyword == "SPRT") {
        const auto values = read_parameters(words, {threshold, odds, half_width});
        return Sprt(indifference_region(values[0], values[2]), values[1]);
    }
    if (keyword == "BEST") {
        const auto values = read_parameters(words, {half_width, coverage, alpha, beta});
        return BayesianEstimation{values[0], values[1], {values[2], values[3]}};
    }
    if (keyword == "CHB") {
        const auto values = read_parameters(words, {half_width, coverage});
        return ChernoffEstimation{values[0], values[1]};
    }
    if (keyword == "BFT") {
        const auto values = read_parameters(words, {threshold, odds, alpha, beta});
        return BayesFactorTest{{values[0], values[0]}, values[1], {values[2], values[3]}};
    }
    if (keyword == "BFTI") {
        const auto values = read_parameters(words, {threshold, odds, alpha, beta, half_width});
        return BayesFactorTest{
            indifference_region(values[0], values[4]), values[1], {values[2], values[3]}};
    }
    if (keyword == "LAI") {
        const auto values = read_parameters(words, {threshold, cost});
        return LaiTest{values[0], values[1]};
    }
    throw InputError(
        fmt::format("{} is no test; choose SPRT, BEST, CHB, BFT, BFTI or Lai, as in "
                    R"("SPRT 0.9 1000 0.01")",
                    excerpt(keyword)));
}

}  // namespace tutti
