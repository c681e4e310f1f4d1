#pragma once

#include <cstddef>
#include <vector>

#include "base/table/table.hpp"
#include "model/io/model_file.hpp"

namespace tutti {

class BiorecipeFile : public ModelFile {
public:
    explicit BiorecipeFile(const InputFile& file);

    std::string_view extension() const override { return table_.extension(); }
    std::string rewritten(const Model& extended) const override;
    std::vector<Sheet> as_sheets() const override;
    std::vector<std::string> extras() const override { return table_.extras(); }

private:
    Table table_;
    std::vector<std::size_t> element_rows_;
};

}  // namespace tutti
