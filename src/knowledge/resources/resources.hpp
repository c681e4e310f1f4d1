#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "base/core/durable_file.hpp"
#include "knowledge/ontology.hpp"

namespace tutti {

inline constexpr std::string_view bundle_name = "resources.bundle";

/// The files that we know by name in a folder and in its ontology/, ontology/famplex/, famplex/,
/// grounding/, sites/ and lexicons/. A path to one such file, or to a bundle, stands for itself.
std::vector<std::filesystem::path> resource_files(const std::filesystem::path& path);

/// Reads each file when it is first needed. Where two disagree, the earlier counts.
/// Any rank can call this with the paths, so an ontology never has to travel.
Ontology open_resources(const std::vector<std::string>& paths);

/// Every part, ready to be mapped into memory.
void write_bundle(const Ontology& ontology, const Sink& sink);

}  // namespace tutti
