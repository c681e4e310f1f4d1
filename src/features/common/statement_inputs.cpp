#include "features/common/statement_inputs.hpp"

#include <fmt/core.h>

#include "base/core/text.hpp"
#include "knowledge/belief/belief_model.hpp"
#include "knowledge/resources/resources.hpp"
#include "tutti/error.hpp"

namespace tutti {

Option& add_resources(OptionList& list, std::vector<std::string>& paths, std::string_view use) {
    return list.texts("--resources", "DIR", paths,
                      fmt::format("What tutti resources made, or a folder of its inputs; {}", use));
}

Ontology load_resources(Inputs& inputs, const std::vector<std::string>& paths) {
    return *inputs.shared<Ontology>("resources " + joined(paths, "\n"), [&] {
        // A folder may serve other commands, and hold nothing for this one.
        std::size_t files = 0;
        for (const auto& path : paths) {
            for (const auto& file : resource_files(path)) {
                files += inputs.bulk("resources", file).size();
            }
        }
        if (!paths.empty() && files == 0) {
            throw InputError({"--resources"},
                             "no resources were found; give the folder that tutti resources wrote, "
                             "or one with ontology/hgnc.tsv or ontology/famplex/");
        }
        return std::make_shared<Ontology>(open_resources(paths));
    });
}

std::vector<FileGroup> statement_files(Inputs& inputs, const std::string& role,
                                       const std::vector<std::string>& paths) {
    namespace fs = std::filesystem;
    std::vector<fs::path> files;
    for (const fs::path path : paths) {
        std::error_code no_folder;
        const bool is_ours = fs::exists(path / "results.h5", no_folder) &&
                             fs::exists(path / "statements.jsonl", no_folder);
        append(files, inputs.bulk(role, is_ours ? path / "statements.jsonl" : path));
    }
    return group_statement_files(files);
}

void ensure_belief(Statement& statement) {
    if (!statement.belief) statement.belief = default_belief(statement);
}

std::vector<Rejection> read_statements(Inputs& inputs, const std::string& role,
                                       const std::vector<std::string>& paths,
                                       const Ontology& ontology,
                                       const std::function<void(Statement&&)>& take) {
    std::vector<Rejection> rejections;
    std::size_t taken = 0;
    const auto score_and_take = [&](Statement&& statement, std::size_t /*line*/) {
        ++taken;
        ensure_belief(statement);
        take(std::move(statement));
    };
    for (const auto& group : statement_files(inputs, role, paths)) {
        cut_into_blocks(
            group,
            [&](const StatementBlock& block) {
                parse_block(block, ontology,
                            {score_and_take,
                             [&](std::size_t line, std::string reason) {
                                 rejections.push_back({block.file, line, std::move(reason)});
                             },
                             inputs.notes});
            },
            inputs.encoding);
    }
    require_statements(taken, rejections);
    return rejections;
}

std::string rejection_warning(const std::vector<Rejection>& rejections) {
    const auto& [file, line, reason] = rejections.front();
    return fmt::format("rejected {}, the first at {}, line {} ({})",
                       counted(rejections.size(), "record"), file, line, reason);
}

void require_statements(std::size_t taken, const std::vector<Rejection>& rejections) {
    if (taken > 0 || rejections.empty()) return;
    const auto& [file, line, reason] = rejections.front();
    throw InputError(place_of_line(file, line),
                     reason + "; and no other record is a statement either, so check the format");
}

}  // namespace tutti
