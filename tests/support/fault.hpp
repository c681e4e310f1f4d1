#pragma once

#include <string>

#include "support/files.hpp"
#include "support/program.hpp"

namespace tutti::testing {

/// A private copy of one folder of tests/data/faults: inputs that are easy to misread.
class FaultCase {
public:
    explicit FaultCase(const std::string& name);

    fs::path operator/(const std::string& name) const { return folder_ / name; }
    std::string text_of(const std::string& name) const;
    void write(const std::string& name, const std::string& bytes) const;

    /// Runs tutti in the copy. The arguments are split as a shell splits them.
    Finished run(const std::string& arguments) const;

private:
    Scratch scratch_;
    fs::path folder_ = scratch_ / "case";
};

}  // namespace tutti::testing
