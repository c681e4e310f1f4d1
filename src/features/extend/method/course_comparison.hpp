#pragma once

#include <vector>

#include "engine/simulation.hpp"
#include "features/extend/method/extend.hpp"

namespace tutti {

/// One element's mean level over time, without the added edges and with them.
struct CourseComparison {
    Condition condition;
    ElementId element;
    int top_level = 1;
    std::vector<Row> steps{};
    std::vector<MeanLevel> before{};  ///< empty if the model lacks the element
    std::vector<MeanLevel> after{};
};

/// For a few elements of the properties that changed most, or that are furthest from their aims.
std::vector<CourseComparison> compare_courses(Workers& workers, const ModelFamily& family,
                                              const ExtensionResult& result,
                                              const ExtensionSettings& options);

}  // namespace tutti
