#pragma once

#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string_view>

#include "base/core/text.hpp"

namespace tutti {

/// Empty if the variable is not set.
inline std::string_view text_in_environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

inline std::optional<std::uint32_t> count_in_environment(const char* name) {
    return parse_count(text_in_environment(name));
}

inline bool is_mpi_switched_off() {
    return is_one_of(text_in_environment("TUTTI_MPI"), {"off", "0", "no", "false"});
}

}  // namespace tutti
