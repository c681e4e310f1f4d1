#include "knowledge/resources/resources.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "base/core/collections.hpp"
#include "knowledge/resources/resource_bundle.hpp"
#include "knowledge/resources/resource_tables.hpp"

namespace tutti {
namespace {

namespace fs = std::filesystem;

bool is_bundle(const fs::path& path) {
    return path.extension() == ".bundle";
}

/// In a cycle two statements would each refine the other.
class CycleSearch {
public:
    explicit CycleSearch(const TextIndex& parents) : parents_(parents) {}

    void climb_from(std::string_view term) {
        if (const auto [entry, is_new] = is_done_.try_emplace(term, false); !is_new) {
            if (entry->second) return;
            throw InputError({"--resources"}, "the hierarchy has a cycle through " +
                                                  std::string(term) + "; remove one of its links");
        }
        for (const auto parent : parents_.all(term)) climb_from(parent);
        is_done_[term] = true;
    }

private:
    const TextIndex& parents_;
    std::unordered_map<std::string_view, bool> is_done_;
};

class Library {
public:
    explicit Library(const std::vector<std::string>& paths) {
        for (const auto& path : paths) {
            for (const auto& file : resource_files(path)) {
                auto& source =
                    sources_.emplace_back(Source{resource_kind(file), ResourceFile(file)});
                if (is_bundle(file)) source.bundle.emplace(file);
                kinds_.insert(source.kind);
            }
        }
    }

    TextIndex load(const Ontology& ontology, Ontology::Part part) {
        std::vector<std::function<void(TextIndex::Builder&)>> contributions;
        TextIndex bundled;
        for (auto& source : sources_) {
            if (auto index = source.bundle ? source.bundle->part(part) : TextIndex();
                !index.empty()) {
                bundled = index;
                contributions.emplace_back([index](TextIndex::Builder& builder) {
                    index.for_each([&](auto key, auto value) { builder.add(key, value); });
                });
            }
            for (const auto& reader : resource_readers()) {
                if (reader.part != part || reader.file != source.kind || is_superseded(reader)) {
                    continue;
                }
                contributions.emplace_back([&](TextIndex::Builder& builder) {
                    reader.read(source.file, ontology, builder);
                });
            }
        }
        if (contributions.size() == 1 && !bundled.empty()) return bundled;

        TextIndex::Builder builder;
        for (const auto& contribute : contributions) contribute(builder);
        auto index = builder.build();
        if (part == Ontology::Part::parents) {
            CycleSearch search(index);
            index.for_each([&](auto term, auto /*parent*/) { search.climb_from(term); });
        }
        return index;
    }

private:
    struct Source {
        std::string kind;
        ResourceFile file;
        std::optional<Bundle> bundle{};
    };

    bool is_superseded(const ResourceReader& reader) const {
        return !reader.unless.empty() && kinds_.contains(reader.unless);
    }

    std::vector<Source> sources_;
    std::set<std::string, std::less<>> kinds_;
};

}  // namespace

std::vector<fs::path> resource_files(const fs::path& path) {
    const auto is_ours = [](const fs::path& file) {
        return fs::is_regular_file(file) && (is_bundle(file) || !resource_kind(file).empty());
    };
    if (is_ours(path)) return {path};
    if (!fs::is_directory(path)) {
        throw InputError({path}, "is no folder, and no file of resources; check the path");
    }
    std::vector<fs::path> files;
    for (const auto* inner :
         {"", "ontology", "ontology/famplex", "famplex", "grounding", "sites", "lexicons"}) {
        std::error_code absent;
        for (const auto& entry : fs::directory_iterator(path / inner, absent)) {
            if (is_ours(entry)) files.push_back(entry);
        }
    }
    std::ranges::sort(files);
    return files;
}

Ontology open_resources(const std::vector<std::string>& paths) {
    return Ontology([library = std::make_shared<Library>(paths)](const Ontology& ontology,
                                                                 Ontology::Part part) {
        return library->load(ontology, part);
    });
}

}  // namespace tutti
