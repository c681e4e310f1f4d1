#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/io/convert.hpp"

namespace tutti {

/// What a format can be told by.
struct ModelFileStart {
    std::string ending;  ///< ".csv"
    std::string_view text;
    std::vector<std::string_view> lines;  ///< without comments and blank ones
};

/// One format of models. Each is defined in its own file, and listed in model_format.cpp.
struct ModelFormat {
    /// Those of the files that are written in it, with spaces between.
    std::string_view endings;
    bool (*recognises)(const ModelFileStart&) = nullptr;
    std::unique_ptr<ModelFile> (*open)(const InputFile&) = nullptr;
    Conversion (*write)(const ModelFile& source, const std::string& name,
                        std::size_t scenario) = nullptr;
    /// What to tell the user, for a format that is recognised and cannot be opened.
    std::string_view refusal{};
};

std::span<const ModelFormat> model_formats();

/// What a format of target-level rules can hold.
struct Dialect {
    std::string_view name;
    bool multi_valued;
    bool has_rates;
    bool keeps_file_ids;
};

/// The model with one scenario and target-level rules. Throws, naming the element and the reason,
/// if the dialect cannot keep its rules.
Model in_target_style(const Model& model, std::size_t scenario, Dialect dialect);

/// What that leaves out, in words for the user.
std::vector<std::string> lost_in_target_style(const Model& model, std::size_t scenario,
                                              Dialect dialect);

[[noreturn]] void refuse_to_write(std::string_view format, const Element& element,
                                  std::string_view reason);

}  // namespace tutti
