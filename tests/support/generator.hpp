#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "model/extension.hpp"

namespace tutti::testing {

/// Seeded random inputs for property-based tests. Variables are named v0, v1, ...
class Generator {
public:
    explicit Generator(std::uint32_t seed) : engine_(seed) {}

    int below(int limit) { return static_cast<int>(engine_() % limit); }
    bool chance(double probability) { return below(1'000'000) < probability * 1e6; }

    template <class T>
    T one_of(std::initializer_list<T> choices) {
        return choices.begin()[below(static_cast<int>(choices.size()))];
    }

    /// Uses all the notation that the lane kernel runs.
    std::string rule(int variables);
    /// Uses the rest: sums, weights, lags and trends.
    std::string arithmetic_rule(int variables);

    std::string model_text(int elements, int most_levels);
    Model model(int elements, int most_levels);
    Model target_model(int elements, int most_levels);
    /// In either style.
    ModelFamily family(int elements, int most_levels);
    Extension extension(const ModelFamily& family, int edges);

    std::string formula(int variables, int depth, int longest_bound);

private:
    std::string variable(int variables) { return "v" + std::to_string(below(variables)); }
    std::string term(int variables, int depth);
    std::string terms(int variables, int depth);
    Term condition(const Model& model, int depth);
    std::string comparison(int variables);

    std::mt19937 engine_;
};

}  // namespace tutti::testing
