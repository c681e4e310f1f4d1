#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Linear classifiers over hashed features. A feature's weights for all classes lie side by side,
// from the place that its hash names, so that they cost one trip to memory.
namespace tutti::reading {

using Hash = std::uint64_t;

inline constexpr Hash empty_hash = 0xcbf29ce484222325;

/// FNV-1a. Stored weights depend on it, and on `mix`.
constexpr Hash hash_of(std::string_view text, Hash hash = empty_hash) {
    for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
    return hash;
}

constexpr Hash mix(Hash first, Hash second) {
    const Hash product = (first ^ second) * 0x9e3779b97f4a7c15;
    return product ^ (product >> 29U);
}

class Features {
public:
    /// One combination of values. Its meaning is its place in the list, which must not vary.
    [[gnu::always_inline]] void add(auto... values) {
        add_to_bag(mix(size_, 0x5bd1e995), values...);
    }

    /// For lists of varying length, which come after all others.
    [[gnu::always_inline]] void add_to_bag(Hash bag, auto... values) {
        ((bag = mix(bag, static_cast<Hash>(values))), ...);
        if (size_ < hashes_.size()) hashes_[size_++] = static_cast<std::uint32_t>(bag >> 32U);
    }

    std::span<const std::uint32_t> hashes() const { return {hashes_.data(), size_}; }

private:
    std::array<std::uint32_t, 96> hashes_;
    std::size_t size_ = 0;
};

template <std::size_t Classes>
using Scores = std::array<float, Classes>;

inline constexpr std::size_t max_classes = 64;

template <class Sum, std::size_t Classes, class Weight>
Scores<Classes> sum_of_rows(std::span<const Weight> table, const Features& features, float scale) {
    const auto mask = table.size() - max_classes - 1;
    for (const auto hash : features.hashes()) __builtin_prefetch(&table[hash & mask]);
    std::array<Sum, Classes> sums{};
    for (const auto hash : features.hashes()) {
        const auto* row = &table[hash & mask];
        for (std::size_t c = 0; c < Classes; ++c) sums[c] += row[c];
    }
    Scores<Classes> scores;
    for (std::size_t c = 0; c < Classes; ++c) scores[c] = scale * static_cast<float>(sums[c]);
    return scores;
}

/// The best of the classes whose bits are set.
template <std::size_t Classes>
std::size_t best_of(const Scores<Classes>& scores, std::uint64_t allowed = ~std::uint64_t{0}) {
    std::size_t best = Classes;
    for (std::size_t c = 0; c < Classes; ++c) {
        if ((allowed >> c & 1U) != 0 && (best == Classes || scores[c] > scores[best])) best = c;
    }
    return best;
}

/// A trained classifier with one byte a weight, read in place from the bytes of its file.
class Weights {
public:
    explicit Weights(std::string_view file);

    template <std::size_t Classes>
    Scores<Classes> scores(const Features& features) const {
        return sum_of_rows<std::int16_t, Classes>(table_, features, scale_);
    }

private:
    float scale_ = 1;
    std::span<const std::int8_t> table_;
};

/// Trains a classifier. What it keeps is the average of the weights over all steps.
class Learner {
public:
    explicit Learner(unsigned bits);

    template <std::size_t Classes>
    Scores<Classes> scores(const Features& features) const {
        return sum_of_rows<float, Classes>(std::span(weights_), features, 1);
    }

    /// A step of the perceptron.
    void correct(const Features& features, std::size_t truth, std::size_t guess);

    /// A step of logistic regression, whose scores are log odds.
    template <std::size_t Classes>
    void descend(const Features& features, std::size_t truth, float rate) {
        auto odds = scores<Classes>(features);
        const float top = *std::ranges::max_element(odds);
        float total = 0;
        for (auto& one : odds) total += one = std::exp(one - top);
        ++steps_;
        if (odds[truth] > 0.995F * total) return;
        for (std::size_t c = 0; c < Classes; ++c) {
            shift(features, c, rate * ((c == truth ? 1.0F : 0.0F) - odds[c] / total));
        }
    }

    /// The bytes that `Weights` reads.
    std::string file() const;

private:
    void shift(const Features& features, std::size_t target, float amount);

    std::vector<float> weights_;
    std::vector<double> timed_shifts_;
    double steps_ = 1;
};

/// 0 to count - 1 in an order that depends on `pass` alone.
std::vector<std::size_t> shuffled(std::size_t count, std::uint32_t pass);

}  // namespace tutti::reading
