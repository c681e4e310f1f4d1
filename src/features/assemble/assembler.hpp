#pragma once

#include <filesystem>
#include <vector>

#include "base/core/durable_file.hpp"
#include "base/parallel/workers.hpp"
#include "features/assemble/assembly_jobs.hpp"
#include "features/assemble/tables.hpp"

namespace tutti {

/// All that `tutti assemble` has read and checked before it starts.
struct AssemblyTask {
    std::vector<FileGroup> files;
    std::string encoding;
    std::vector<std::string> resource_paths;
    Ontology ontology;
    MergeRules rules;
    BeliefModel model;
    double min_belief = 0;
    bool traces = false;
    std::filesystem::path folder;
};

/// Runs an assembly on all ranks, and keeps its evidence on disk until that has been written out.
class Assembler {
public:
    Assembler(Workers& workers, AssemblyTask task);

    static std::vector<JobKind> job_kinds();

    const AssemblyReport& report() const { return report_; }
    const std::vector<Rejection>& rejections() const { return rejections_; }
    /// What the inputs hold that was not used, in their order.
    std::vector<std::string> notes() const { return notes_.all(); }
    void write_statements(const Sink& sink);
    /// Only after `write_statements`, which makes these rows in the same pass.
    void write_interactions(const Sink& sink) const;

private:
    void sift();
    void take(SiftJob::Result& result, std::size_t lines_before);
    void merge();
    std::string rows_path() const { return exchange_.folder() + "/rows"; }
    void trace(std::vector<std::pair<Digest, Step>> dropped);

    Workers& workers_;
    AssemblyTask task_;
    Exchange exchange_;
    std::vector<Shard> shards_;
    std::vector<std::size_t> shard_ends_;  ///< in the list of unique statements
    std::vector<Rejection> rejections_;
    InputNotes notes_;
    std::vector<StatementFate> fates_;
    AssemblyReport report_;
};

}  // namespace tutti
