#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "tutti/model/model.hpp"
#include "tutti/table/table.hpp"

namespace tutti {

/// A BioRECIPE model and the table that it came from.
class ModelFile {
public:
    explicit ModelFile(const InputFile& file);

    const Model& model() const { return model_; }
    std::string_view extension() const { return table_.extension(); }

    /// The file again, with the changed rules and further elements of a model that extends this
    /// one. Every other cell stays as it was.
    std::string rewritten(const Model& extended) const;

private:
    Table table_;
    Model model_;
    std::vector<std::size_t> element_rows_;
};

}  // namespace tutti
