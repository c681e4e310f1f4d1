#include <fmt/core.h>

#include <array>
#include <fstream>

#include "base/core/text.hpp"
#include "features/common/call.hpp"
#include "features/common/feature.hpp"
#include "features/common/printing.hpp"
#include "features/common/statement_inputs.hpp"
#include "features/resources/download.hpp"
#include "features/resources/page.hpp"
#include "knowledge/resources/resources.hpp"
#include "tutti/resources.hpp"

namespace tutti {
namespace {

namespace fs = std::filesystem;

struct Published {
    std::string_view path;  ///< where we keep it, and where a mirror has it
    std::string_view site;
    std::string_view name;
};

constexpr std::string_view famplex = "https://raw.githubusercontent.com/sorgerlab/famplex/master/";
constexpr std::string_view indra =
    "https://raw.githubusercontent.com/sorgerlab/indra/master/indra/resources/grounding/";
constexpr std::string_view uniprot =
    "https://ftp.uniprot.org/pub/databases/uniprot/current_release/knowledgebase/";

constexpr auto published = std::to_array<Published>({
    {"ontology/hgnc.tsv", "https://storage.googleapis.com/public-download-files/hgnc/tsv/tsv/",
     "hgnc_complete_set.txt"},
    {"ontology/famplex/entities.csv", famplex, "entities.csv"},
    {"ontology/famplex/relations.csv", famplex, "relations.csv"},
    {"ontology/famplex/equivalences.csv", famplex, "equivalences.csv"},
    {"ontology/famplex/grounding_map.csv", famplex, "grounding_map.csv"},
    {"ontology/go.obo", "https://current.geneontology.org/ontology/", "go-basic.obo"},
    {"ontology/sec_ac.txt", uniprot, "complete/docs/sec_ac.txt"},
    {"grounding/grounding_map.csv", indra, "grounding_map.csv"},
    {"grounding/misgrounding_map.csv", indra, "misgrounding_map.csv"},
    {"grounding/ignore.csv", indra, "ignore.csv"},
    {"grounding/agents.json", indra, "agents.json"},
    {"sites/human.fasta.gz", uniprot,
     "reference_proteomes/Eukaryota/UP000005640/UP000005640_9606.fasta.gz"},
    {"sites/curated_site_map.csv",
     "https://raw.githubusercontent.com/gyorilab/protmapper/master/protmapper/",
     "curated_site_map.csv"},
});

/// What a proxy or a moved site sends in place of the file.
bool is_web_page(const fs::path& path) {
    char first = '<';
    std::ifstream(path) >> first;
    return first == '<';
}

/// Files that are there already are kept, so a broken download goes on where it stopped.
void download_all(const Workers& workers, const fs::path& folder,
                  const std::optional<std::string>& mirror) {
    for (const auto& [path, site, name] : published) {
        if (fs::exists(folder / path)) continue;
        const auto url =
            mirror ? fmt::format("{}{}{}", *mirror, mirror->ends_with('/') ? "" : "/", path)
                   : fmt::format("{}{}", site, name);
        workers.progress().warn("downloading " + url);
        download(url, folder / path);
        if (!is_web_page(folder / path)) continue;
        fs::remove(folder / path);
        throw std::runtime_error(url +
                                 " gave a web page or nothing, where a file of data should be");
    }
}

Product bundle_of(const Ontology& ontology, const Provenance& provenance, const fs::path& folder) {
    const auto parts = indices(Ontology::part_names.size());
    const auto size_of = [&](std::size_t part) { return ontology[Ontology::Part(part)].size(); };
    ResultTable table{"parts"};
    table.add("part", parts, [](std::size_t part) { return Ontology::part_names.at(part); });
    table.add("entries", parts, size_of);

    Rows rows;
    Json sizes;
    for (const auto part : parts) {
        const std::string name(Ontology::part_names.at(part));
        rows.push_back(
            {name, size_of(part) == 0 ? "none" : counted(size_of(part), "entry", "entries")});
        sizes[name] = size_of(part);
    }
    const auto answer = fmt::format(
        "The bundle was made from {}, and names {}.", counted(provenance.inputs.size(), "file"),
        counted(ontology[Ontology::Part::names].size(), "gene, family or GO term",
                "genes, families and GO terms"));
    return {fmt::format("{}\n\n{}\nUse it with --resources {}\n", answer, aligned(rows),
                        folder.string()),
            Json({{"bundle", (folder / bundle_name).string()}, {"parts", sizes}}),
            Results{provenance, {table}, {}, answer},
            {{std::string(bundle_name),
              [ontology](const Sink& sink) { write_bundle(ontology, sink); }}}};
}

Plan prepare(Inputs inputs, const CommonArguments& common, const ResourcesOptions& arguments) {
    const bool downloads = arguments.download || arguments.mirror;
    if (!downloads && arguments.inputs.empty()) {
        throw InputError("give a folder of published files, or --download to fetch them");
    }
    if (arguments.mirror && !arguments.mirror->starts_with("http://") &&
        !arguments.mirror->starts_with("https://")) {
        throw InputError({"--mirror"}, "give an address that starts with https:// or http://");
    }
    const auto ontology = load_resources(inputs, arguments.inputs);
    const auto compute = [=, provenance = inputs.provenance](Workers& workers) {
        const fs::path folder = common.output.value();
        if (!downloads) return bundle_of(ontology, provenance, folder);

        auto paths = arguments.inputs;
        auto with_downloads = provenance;
        download_all(workers, paths.emplace_back(folder / "downloads"), arguments.mirror);
        for (const auto& file : resource_files(paths.back())) {
            with_downloads.add_stored_input("resources", file);
        }
        return bundle_of(open_resources(paths), with_downloads, folder);
    };
    return {inputs.provenance, common.output, compute, 2};
}

OptionList bind_resources(Invocation& invocation) {
    auto& arguments = invocation.hold(prepare);
    OptionList list;
    list.texts("INPUT", "DIR", arguments.inputs,
               "Folders with the files of HGNC, FamPlex, UniProt, GO and INDRA, or with lexicons/");
    list.flag("--download", arguments.download,
              "Fetch those files from their publishers, into the output folder");
    list.text("--mirror", "URL", arguments.mirror,
              "Fetch them from a copy of an earlier downloads/ folder instead");
    add_common(list, invocation.common).required = true;
    return list;
}

}  // namespace

Feature resources_feature() {
    return {.name = "resources",
            .purpose = "Index gene names, families, grounding maps and sequences in one bundle",
            .example = "--download -o resources",
            .bind = bind_resources,
            .files = "resources.bundle parts.tsv",
            .page = resources_page()};
}

Result resources(const Context& context, const ResourcesOptions& options,
                 const CommonOptions& common) {
    return call_with(context, resources_feature(), options, common);
}

}  // namespace tutti
