#pragma once

#include <filesystem>
#include <string>

#include "tutti/extend/extend.hpp"

namespace tutti {

/// What `tutti extend` tells a person, or a program.
struct ExtendAnswer {
    const EventList& events;
    const EventGraph& graph;
    const ExtensionResult& result;
    std::filesystem::path model_path;

    std::string as_text() const;
    std::string as_json() const;
};

}  // namespace tutti
