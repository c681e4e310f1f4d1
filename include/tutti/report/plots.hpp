#pragma once

#include <span>
#include <string>

#include "tutti/bltl/property.hpp"
#include "tutti/engine/screen.hpp"
#include "tutti/engine/simulation.hpp"

namespace tutti {

/// An SVG with one small panel for each of `shown`: its mean level and confidence band. Without
/// `shown`, for the elements that vary most.
std::string time_course_plot(const Model& model, const TimeCourse& course,
                             std::vector<ElementId> shown);

/// An SVG of how the strongest mutants shift each property's probability.
std::string screen_heat_map(const Model& model, std::span<const Property> properties,
                            const Screen& screen);

}  // namespace tutti
