#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/table/output_file.hpp"
#include "output/results.hpp"

namespace tutti {

class Page;

/// The options of one command, as the results record them.
class RecordedOptions {
public:
    /// In a pipeline's results, a stage's options begin with its name and a dot.
    explicit RecordedOptions(const Provenance& provenance, std::string prefix = {})
        : provenance_(provenance), prefix_(std::move(prefix)) {}

    std::string operator()(const std::string& key, std::string_view otherwise = {}) const;
    const Provenance& provenance() const { return provenance_; }

private:
    const Provenance& provenance_;
    std::string prefix_;
};

/// What is particular to one command's report.
struct PageKind {
    std::string_view title;
    void (*show)(Page&, const Results&) = nullptr;
    /// Its part of the methods paragraph.
    std::string (*method)(const RecordedOptions&) = nullptr;
};

/// The figures, and last report.html. They follow from the results alone.
std::vector<OutputFile> report_files(const Results& results, const PageKind& kind);

}  // namespace tutti
