#pragma once

#include <array>
#include <string_view>

#include "tutti/knowledge/ontology.hpp"
#include "tutti/table/input_file.hpp"

namespace tutti {

/// A file of a resources folder, which may also be compressed.
struct ResourceKind {
    std::string_view path;
    void (*read)(const InputFile& file, Ontology& ontology);
};

/// HGNC's gene table, and FamPlex's relations and grounding map.
const std::array<ResourceKind, 3>& resource_kinds();

}  // namespace tutti
