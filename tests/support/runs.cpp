#include "support/runs.hpp"

#include <cmath>

namespace tutti::testing {

TimeCourse course_of(const Model& model, Protocol protocol, Row steps, std::uint64_t runs) {
    Workers workers;
    return simulate(workers, {model, std::move(protocol), steps}, runs);
}

std::string digits_of(const TimeCourse& course, std::size_t element) {
    std::string digits;
    for (std::size_t point = 0; point < course.rows.size(); ++point) {
        digits += std::to_string(std::lround(course.mean(point, element).mean));
    }
    return digits;
}

Measurements measured(const Model& model, const std::vector<Property>& properties,
                      const Sampling& sampling, Seed seed) {
    Workers workers;
    Checker checker(workers, {{model}, properties, seed});
    return measure(checker, std::vector<Variant>(1), sampling).front();
}

}  // namespace tutti::testing
