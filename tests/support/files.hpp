#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "base/table/input_file.hpp"
#include "bltl/property.hpp"
#include "knowledge/event.hpp"
#include "tutti/model.hpp"

namespace tutti::testing {

namespace fs = std::filesystem;

/// Published models and the original programs' outputs, which are not part of this project.
fs::path reference(const std::string& relative = {});
fs::path source_file(const std::string& relative);
fs::path example(const std::string& name);

InputFile file_at(const fs::path& path);

/// The bytes of each visible file in a folder, by name.
std::map<std::string, std::string> contents_of(const fs::path& folder);

/// A tab-separated file's rows, by header. Independent of the product's own table reader.
using Record = std::map<std::string, std::string>;
std::vector<Record> records(const fs::path& path);

/// From lines of "variable;positive rule;negative
/// rule;levels;start;increment;spontaneous;balancing", and any further columns that `more_headers`
/// names.
Model model_from(const std::string& rows, const std::string& more_headers = {});
std::string model_header(const std::string& more_headers = {});
Model model_at(const fs::path& path);

/// From lines of "regulator,regulated,sign,papers".
std::vector<Event> events_from(const std::string& rows);

Property property_from(const std::string& formula, const Model& model);

/// A temporary folder.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    fs::path operator/(const std::string& name) const { return path_ / name; }
    fs::path write(const std::string& name, const std::string& bytes) const;

private:
    fs::path path_;
};

}  // namespace tutti::testing
