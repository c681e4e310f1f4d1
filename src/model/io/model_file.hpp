#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/table/input_file.hpp"
#include "base/table/sheet.hpp"
#include "model/extension.hpp"
#include "tutti/model.hpp"

namespace tutti {

/// A model and the file that it came from.
class ModelFile {
public:
    ModelFile() = default;
    ModelFile(const ModelFile&) = delete;
    ModelFile& operator=(const ModelFile&) = delete;
    virtual ~ModelFile() = default;

    const Model& model() const { return model_; }

    virtual std::string_view extension() const = 0;

    /// The file again, with the changed rules and further elements of a model that extends this
    /// one. Everything else in it stays.
    virtual std::string rewritten(const Model& extended) const = 0;

    /// The model as a BioRECIPE table, followed by any truth tables.
    virtual std::vector<Sheet> as_sheets() const;

    /// What the file holds that `as_sheets` does not, in words for the user.
    virtual std::vector<std::string> extras() const { return {}; }

protected:
    void set_model(Model model) { model_ = std::move(model); }
    /// Whether the `id`-th element of a model that extends this one is new or has other rules.
    bool is_changed(const Model& extended, std::size_t id) const;

private:
    Model model_;
};

/// Reads BioRECIPE, .bnet or SBML-qual, as the file's name or else its contents say.
std::unique_ptr<ModelFile> open_model(const InputFile& file);

/// Throws, saying what to do, if the name is that of a model format that cannot be read.
void refuse_unreadable_model_format(const std::string& file_name);

/// Throws if the file could not be written back with some of the family's new elements.
void check_rewritable(const ModelFile& file, const ModelFamily& family);

}  // namespace tutti
