#pragma once

#include <string>

#include "output/results.hpp"

namespace tutti {

/// Raise it with any change that a reader of the old layout would stumble on.
inline constexpr int results_format_version = 1;

/// The bytes of results.h5. They are made in memory, so that one routine writes every output and
/// the file system needs no locks. Equal results give equal bytes.
std::string hdf5_image(const Results& results);

/// The reverse. Tables come back in order of name.
Results read_results(const std::filesystem::path& path);

}  // namespace tutti
