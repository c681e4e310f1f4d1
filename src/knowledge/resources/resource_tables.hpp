#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/table/table.hpp"
#include "knowledge/ontology.hpp"

namespace tutti {

/// A published file, which may feed several parts of an ontology and is parsed only once.
class ResourceFile {
public:
    explicit ResourceFile(std::filesystem::path path) : path_(std::move(path)) {}

    const std::filesystem::path& path() const { return path_; }
    InputFile contents() const;
    const Table& table(const std::vector<Headers>& landmarks);
    /// Of CSV without a header.
    const std::vector<Cells>& rows();

private:
    std::filesystem::path path_;
    std::optional<Table> table_;
    std::optional<std::vector<Cells>> rows_;
};

struct ResourceReader {
    std::string_view file;  ///< as `resource_kind` names it
    Ontology::Part part;
    void (*read)(ResourceFile& file, const Ontology& ontology, TextIndex::Builder& index);
    /// A kind of file that has the same facts ready made, and is preferred if it is given.
    std::string_view unless{};
};

// Each is defined in the file of its name.
std::vector<ResourceReader> hgnc_readers();
std::vector<ResourceReader> famplex_readers();
std::vector<ResourceReader> prepared_readers();
std::vector<ResourceReader> go_readers();
std::vector<ResourceReader> uniprot_readers();

/// All of those, and the one for lexicons.
std::span<const ResourceReader> resource_readers();

void add_synonym(TextIndex::Builder& index, std::string_view name, std::string_view symbol,
                 Ontology::Standing standing);

/// The usual name of the kind of file that a path names; empty if it is none of ours.
std::string resource_kind(const std::filesystem::path& path);

/// A namespace of its own, since only SIGNOR's own table is to be mapped through it.
inline constexpr std::string_view signor_family = "SIGNOR_FAMILY";

}  // namespace tutti
