#pragma once

#include <cstddef>
#include <vector>

// Tail probabilities that stay exact far below the smallest number that a double can hold.
namespace tutti {

/// The logarithm of the two-sided p-value of a standard normal score.
double ln_p_of_z(double z);
/// The reverse, for z of 0 or more.
double z_of_ln_p(double ln_p);

/// The same for Pearson's r among `count` pairs, three or more, by the t test.
double ln_p_of_correlation(double r, std::size_t count);

/// Turns r into the normal score with the same sign and p-value, from a table that is good to 1e-7.
class CorrelationScores {
public:
    explicit CorrelationScores(std::size_t count);
    double operator()(double r) const;

private:
    struct Knot {
        double z;
        double rise;  ///< the slope, times the distance between knots
    };

    std::size_t count_;
    std::vector<Knot> knots_;
};

/// The overlap of two sets drawn at random from one population.
class Hypergeometric {
public:
    explicit Hypergeometric(std::size_t population);

    /// For each k up to the smaller size, the chance of an overlap of k or less. The order of the
    /// sizes changes no bit.
    std::vector<double> lower_tails(std::size_t a, std::size_t b) const;

private:
    std::vector<long double> ln_factorials_;
};

}  // namespace tutti
