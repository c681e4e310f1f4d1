#pragma once

#include <string>
#include <vector>

#include "tutti/results/results.hpp"

namespace tutti {

/// The unpacked files that a path stands for. What was read is noted in `provenance`.
std::vector<InputFile> load_all(const std::string& role, const std::string& path,
                                Provenance& provenance);

/// The same, for a path that must stand for one file.
InputFile load_one(const std::string& role, const std::string& path, Provenance& provenance);

}  // namespace tutti
