#include "support/files.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "knowledge/io/event_file.hpp"
#include "model/io/model_file.hpp"

namespace tutti::testing {
namespace {

std::vector<std::string> cells_of(const std::string& line) {
    std::vector<std::string> cells;
    std::istringstream stream(line);
    for (std::string cell; std::getline(stream, cell, '\t');) cells.push_back(cell);
    return cells;
}

}  // namespace

fs::path reference(const std::string& relative) {
    return fs::path(REFERENCE_DATA) / relative;
}

fs::path source_file(const std::string& relative) {
    return fs::path(SOURCE_DIR) / relative;
}

fs::path example(const std::string& name) {
    return source_file("configs") / name;
}

InputFile file_at(const fs::path& path) {
    return read_files(path).front();
}

std::map<std::string, std::string> contents_of(const fs::path& folder) {
    std::map<std::string, std::string> files;
    for (auto& file : read_files(folder)) {
        files[fs::path(file.name).filename()] = std::move(file.bytes);
    }
    return files;
}

std::vector<Record> records(const fs::path& path) {
    std::istringstream stream(file_at(path).bytes);
    std::string line;
    std::getline(stream, line);
    const auto header = cells_of(line);
    std::vector<Record> rows;
    while (std::getline(stream, line)) {
        auto cells = cells_of(line);
        cells.resize(header.size());
        auto& row = rows.emplace_back();
        for (std::size_t i = 0; i < header.size(); ++i) row[header[i]] = cells[i];
    }
    return rows;
}

std::string model_header(const std::string& more_headers) {
    return "Variable;Positive Regulation Rule;Negative Regulation Rule;Levels;State List 0;"
           "Increment;Spontaneous;Balancing;" +
           more_headers + '\n';
}

Model model_from(const std::string& rows, const std::string& more_headers) {
    return open_model({"model.csv", model_header(more_headers) + rows})->model();
}

Model model_at(const fs::path& path) {
    return open_model(file_at(path))->model();
}

std::vector<Event> events_from(const std::string& rows) {
    return read_events({"events.csv", "Regulator Name,Regulated Name,Sign,Paper IDs\n" + rows})
        .events;
}

Property property_from(const std::string& formula, const Model& model) {
    return parse_property(formula, NameIndex(variables_of(model)));
}

Scratch::Scratch() {
    auto pattern = (fs::temp_directory_path() / "tutti-test-XXXXXX").string();
    if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("no temporary folder");
    path_ = pattern;
}

Scratch::~Scratch() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

fs::path Scratch::write(const std::string& name, const std::string& bytes) const {
    fs::create_directories((path_ / name).parent_path());
    std::ofstream(path_ / name, std::ios::binary) << bytes;
    return path_ / name;
}

}  // namespace tutti::testing
