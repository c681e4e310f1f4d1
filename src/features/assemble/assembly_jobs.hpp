#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/parallel/exchange.hpp"
#include "features/assemble/assembly.hpp"
#include "features/assemble/sieve.hpp"
#include "knowledge/belief/curations.hpp"
#include "knowledge/io/indra_json.hpp"
#include "knowledge/io/statement_file.hpp"

// The three passes of an assembly that touch the text of the evidence, which never has to fit in
// memory: over pieces of the input, and then twice over shards of the keys.
namespace tutti {

/// What became of one statement of the input.
struct StatementFate {
    std::string file;
    std::size_t line = 0;
    std::optional<Step> dropped_by{};
    Digest key{};

    void fields(auto&& visit) { visit(file, line, dropped_by, key); }
};

/// Parses statements, puts them through the sieve and posts them by key.
struct SiftJob {
    static constexpr std::string_view name = "sift statements";

    /// Whole files, blocks that rank 0 has cut, or the lines in a range of one file.
    struct Unit {
        std::vector<FileGroup> groups{};
        std::vector<StatementBlock> blocks{};
        std::string path{};
        std::uint64_t begin = 0;
        std::uint64_t end = 0;

        void fields(auto&& visit) { visit(groups, blocks, path, begin, end); }
    };

    struct Result {
        Posted posted;
        std::uint64_t statements = 0;
        std::size_t lines = 0;  ///< in a range
        ByStep<StepCount> counts{};
        std::vector<std::pair<std::pair<std::string, std::string>, NameCount>> ambiguous_names{};
        std::vector<Rejection> rejections{};
        std::vector<StatementFate> fates{};
        std::vector<std::string> notes{};
        std::string error{};  ///< for input that cannot be read at all

        void fields(auto&& visit) {
            visit(posted, statements, lines, counts, ambiguous_names, rejections, fates, notes,
                  error);
        }
    };

    /// Opened once on each rank.
    struct Resources {
        std::once_flag once;
        std::optional<Ontology> ontology;
    };

    std::vector<std::string> resource_paths{};
    ByStep<bool> steps{};
    std::string folder{};
    bool traces = false;
    std::string encoding{};
    std::shared_ptr<Resources> resources = std::make_shared<Resources>();

    Result operator()(const Unit& unit) const;

    void fields(auto&& visit) { visit(resource_paths, steps, folder, traces, encoding); }
};

/// The steps that need a statement together with its duplicates.
struct MergeRules {
    ByStep<bool> steps{};
    std::vector<Judgement> judgements{};

    void fields(auto&& visit) { visit(steps, judgements); }
};

/// Gives the unique statements of a shard, in order of key.
struct MergeJob {
    static constexpr std::string_view name = "merge statements";

    using Unit = Shard;

    struct Result {
        std::vector<Statement> statements;
        std::vector<Unique> facts;
        ByStep<StepCount> counts{};
        std::vector<std::pair<Digest, Step>> dropped{};

        void fields(auto&& visit) { visit(statements, facts, counts, dropped); }
    };

    MergeRules rules;

    Result operator()(const Shard& shard) const;

    void fields(auto&& visit) { visit(rules); }
};

/// Gives the same statements as text.
struct WriteJob {
    static constexpr std::string_view name = "write statements";

    struct Unit {
        Shard shard;
        std::vector<std::optional<AssemblyNotes>> notes{};  ///< absent for one that is left out

        void fields(auto&& visit) { visit(shard, notes); }
    };

    /// Lines of JSON, and rows of an interaction list.
    using Result = std::pair<std::string, std::string>;

    MergeRules rules;

    Result operator()(const Unit& unit) const;

    void fields(auto&& visit) { visit(rules); }
};

}  // namespace tutti
