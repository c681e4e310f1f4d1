#pragma once

#include <filesystem>

#include "output/results.hpp"

namespace tutti {

/// Rewrites the absolute paths in results as seen from `base`, and those in `output` from that
/// folder's name on, so that a shared report tells nothing of the machine's folders.
void make_paths_relative(Results& results, const std::filesystem::path& base,
                         const std::filesystem::path& output);

}  // namespace tutti
