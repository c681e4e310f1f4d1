#pragma once

#include <string>
#include <vector>

#include "base/table/input_file.hpp"

namespace tutti {

/// The members of a zip or tar archive under their own names, or one member with an empty name for
/// any other file. Either may be compressed.
std::vector<InputFile> archive_members(const InputFile& file);

}  // namespace tutti
