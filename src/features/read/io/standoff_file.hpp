#pragma once

#include <string>
#include <string_view>

#include "base/table/input_file.hpp"
#include "features/read/reader/standoff.hpp"

// The .a1 and .a2 files of the BioNLP shared tasks.
namespace tutti {

/// Reads an .a1 file, or an .a1 and an .a2 joined.
reading::Standoff parse_standoff(std::string_view text, const InputFile& annotations);

std::string a1_text(std::string_view text, const reading::Standoff& standoff);
/// Refers to the proteins by their ids in `a1`.
std::string a2_text(std::string_view text, const reading::Standoff& standoff, const InputFile& a1);

}  // namespace tutti
