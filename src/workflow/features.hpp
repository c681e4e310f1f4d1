#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tutti {

/// The names of the files that a command may write whatever its options.
std::vector<std::string> result_file_patterns(std::string_view command);

}  // namespace tutti
