#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "support/files.hpp"
#include "tutti/error.hpp"

#define REQUIRE_REFERENCE_DATA()                                 \
    if (!std::filesystem::exists(::tutti::testing::reference())) \
    GTEST_SKIP() << "needs the reference data, which is not at " << ::tutti::testing::reference()

namespace tutti::testing {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

/// The message with which `action` refuses its input.
std::string refusal_of(const auto& action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return "(accepted)";
}

}  // namespace tutti::testing
