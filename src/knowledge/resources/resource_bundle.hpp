#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "knowledge/ontology.hpp"

namespace tutti {

/// A file that `write_bundle` made, mapped into memory.
class Bundle {
public:
    explicit Bundle(const std::filesystem::path& path);

    /// Checks the part's sum. A part that the bundle's release did not know is empty.
    TextIndex part(Ontology::Part part) const;

private:
    std::string name_;
    std::shared_ptr<const void> mapping_;
    std::string_view contents_;  ///< a line for each part
    std::string_view body_;
};

}  // namespace tutti
