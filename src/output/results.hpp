#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "base/core/collections.hpp"
#include "base/table/input_file.hpp"
#include "base/table/output_file.hpp"
#include "tutti/result_table.hpp"

namespace tutti {

/// Counts in rows of equal width, saved in results.h5 only.
struct CountMatrix {
    std::string name;
    std::size_t width = 1;
    std::vector<std::int64_t> values{};
};

/// What it takes to repeat a run. Ranks and threads are not part of it.
struct Provenance {
    struct Input {
        std::string role;
        std::string path;
        std::string sha256;
    };

    std::string command;
    std::string program_version;
    std::uint64_t seed = 0;
    std::vector<std::pair<std::string, std::string>> options{};
    std::vector<Input> inputs{};

    void add_input(std::string role, const InputFile& file);
    void add_stored_input(std::string role, const std::filesystem::path& path);
    /// Equal for runs that must give equal results.
    std::string digest() const;
};

struct Results {
    Provenance provenance;
    std::vector<ResultTable> tables{};
    std::vector<CountMatrix> matrices{};
    std::string answer{};  ///< a sentence or two, with which the report opens
};

void write_tsv(const ResultTable& table, const Sink& sink);

}  // namespace tutti
