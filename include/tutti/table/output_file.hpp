#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>

namespace tutti {

/// A file to be written. It hands over its bytes piece by piece, so it need not fit in memory.
struct OutputFile {
    using Sink = std::function<void(std::string_view)>;

    std::string name;
    std::function<void(const Sink&)> write;
};

inline OutputFile file_holding(std::string name, std::string bytes) {
    return {std::move(name),
            [bytes = std::move(bytes)](const OutputFile::Sink& sink) { sink(bytes); }};
}

}  // namespace tutti
