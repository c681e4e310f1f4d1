#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "base/table/input_file.hpp"
#include "features/mine/search/collection.hpp"
#include "tutti/mine.hpp"

namespace tutti {

/// The graphs of DOT, or of lines that begin with `t`, `v` and `e`.
mining::Collection read_graphs(const InputFile& file);

struct ModelCollection {
    struct Skipped {
        std::string file;
        std::string reason;
    };

    mining::Collection collection{};
    std::vector<Skipped> skipped{};
    std::vector<std::string> warnings{};
};

/// Reads SBML, graph files and logical models, one at a time, also out of archives. Those that
/// cannot be read are listed; it is an error only if none can.
ModelCollection read_collection(const std::vector<std::filesystem::path>& paths, NodeLabels labels,
                                const std::string& encoding = {});

/// One block of DOT, with its support in a comment.
std::string write_dot(const mining::LabelledGraph& pattern, const mining::Collection& collection,
                      const std::string& name, std::size_t support);

}  // namespace tutti
