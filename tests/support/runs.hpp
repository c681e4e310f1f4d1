#pragma once

#include <string>
#include <vector>

#include "engine/measurement.hpp"
#include "engine/simulation.hpp"

namespace tutti::testing {

/// Every row kept.
TimeCourse course_of(const Model& model, Protocol protocol, Row steps, std::uint64_t runs);

/// One digit for each row, of a course of a single run.
std::string digits_of(const TimeCourse& course, std::size_t element);

Measurements measured(const Model& model, const std::vector<Property>& properties,
                      const Sampling& sampling = {}, Seed seed = 1);

}  // namespace tutti::testing
