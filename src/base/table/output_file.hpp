#pragma once

#include <functional>
#include <string>
#include <utility>

#include "base/core/durable_file.hpp"

namespace tutti {

/// A file to be written. It hands over its bytes piece by piece, so it need not fit in memory.
struct OutputFile {
    std::string name;
    std::function<void(const Sink&)> write;
};

inline OutputFile file_holding(std::string name, std::string bytes) {
    return {std::move(name), [bytes = std::move(bytes)](const Sink& sink) { sink(bytes); }};
}

}  // namespace tutti
