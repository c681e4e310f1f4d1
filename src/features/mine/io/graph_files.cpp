#include "features/mine/io/graph_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/core/collections.hpp"
#include "base/core/text.hpp"
#include "base/table/delimited.hpp"
#include "base/table/input_stream.hpp"
#include "features/mine/io/graph_readers.hpp"
#include "model/io/model_file.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

using namespace mining;
namespace fs = std::filesystem;

enum class Syntax : std::uint8_t { dot, lines, other };

Syntax syntax_of(std::string_view text, const std::string& file_name) {
    if (is_one_of(format_ending(file_name), {".dot", ".gv"})) return Syntax::dot;
    if (format_ending(file_name) == ".lg") return Syntax::lines;
    for (const auto line : split(text.substr(0, 1U << 14U), "\n")) {
        if (line.starts_with('#') || line.starts_with('%')) continue;
        if (line.starts_with("//") || line.starts_with("/*")) return Syntax::dot;
        const auto word = line.substr(0, line.find_first_of(" \t{\""));
        if (is_one_of(word, {"digraph", "graph", "strict"})) return Syntax::dot;
        return is_one_of(word, {"t"}) ? Syntax::lines : Syntax::other;
    }
    return Syntax::other;
}

std::optional<Collection> graphs_if_any(const InputFile& file) {
    if (is_zip(file.bytes)) return std::nullopt;
    const auto text = decode_text(file);
    const auto syntax = syntax_of(text, file.name);
    if (syntax == Syntax::other) return std::nullopt;
    auto graphs =
        syntax == Syntax::dot ? read_dot(text, file.name) : read_graph_lines(text, file.name);
    if (graphs.graphs.empty()) throw InputError({file.name}, "holds no graph");
    return graphs;
}

Collection signed_graphs(const InputFile& file) {
    const auto opened = open_model(file);
    const auto& model = opened->model();
    Collection collection;
    NamedGraph graph;
    for (const auto& target : model.elements) {
        for (const auto [regulator, sign] : signed_regulators_of(model, target)) {
            graph.edges.push_back({static_cast<Node>(regulator),
                                   static_cast<Node>(graph.nodes.size()),
                                   collection.edge_labels(name_of(sign))});
        }
        graph.nodes.push_back(collection.node_labels(element_label));
        graph.ids.push_back(target.variable);
        graph.names.push_back(target.identity.name);
    }
    add_model(collection, {model_name_of(file.name)}, graph);
    return collection;
}

bool has_edges(const Collection& collection) {
    return !collection.edge_labels.texts().empty();
}

class CollectionReader {
public:
    CollectionReader(NodeLabels labels, std::string encoding)
        : labels_(labels), encoding_(std::move(encoding)) {}

    void read_path(const fs::path& path) {
        const auto first = std::ssize(parts_);
        or_skip(path, [&] {
            if (format_ending(path) == ".xlsx") {
                read_packed(read_files(path).front());
                return;
            }
            for (InputStream stream(path); stream.next_member();) {
                if (is_litter(stream.member())) continue;
                auto file = stream.rest();
                or_skip(std::string(file.name), [&] {
                    is_packed(stream.member()) ? read_packed(file) : read_file(std::move(file));
                });
            }
        });
        std::ranges::stable_sort(parts_.begin() + first, parts_.end(), {}, &Part::file);
    }

    ModelCollection finish() {
        settle_logical_models();
        if (parts_.empty()) {
            throw InputError(result_.skipped.empty() ? "the inputs are empty; check the paths"
                                                     : result_.skipped.front().reason);
        }
        std::map<std::string, std::size_t> uses;
        for (const auto& part : parts_) {
            for (const auto& model : part.collection.models) ++uses[model.name];
        }
        const Part* first_with_edges = nullptr;
        for (auto& part : parts_) {
            for (auto& model : part.collection.models) {
                if (uses[model.name] > 1) model.name += fmt::format(" ({})", part.file);
            }
            if (first_with_edges == nullptr && has_edges(part.collection)) first_with_edges = &part;
            if (!has_edges(part.collection)) {
                part.collection.directed = result_.collection.directed;
            } else if (&part != first_with_edges &&
                       part.collection.directed != result_.collection.directed) {
                throw InputError({part.file},
                                 fmt::format("cannot be mined together with {}, since only one of "
                                             "them has directed edges",
                                             first_with_edges->file));
            }
            add_all(result_.collection, std::move(part.collection));
        }
        // A collection may hold thousands of models, each with something to remark on.
        constexpr std::size_t most_notes = 10;
        auto notes = notes_->all();
        if (notes.size() > most_notes) {
            const auto more = notes.size() - most_notes;
            notes.resize(most_notes);
            notes.push_back(counted(more, "further remark") +
                            " on the models; convert one to see its own");
        }
        append(result_.warnings, notes);
        return std::move(result_);
    }

private:
    struct Part {
        std::string file;
        Collection collection;
        std::optional<InputFile> logical{};  ///< SBML-qual, while it is open how to read it
    };

    void or_skip(const std::string& file, const auto& read) {
        try {
            read();
        } catch (const InputError& error) {
            result_.skipped.push_back({file, error.what()});
        }
    }

    void read_packed(const InputFile& packed) {
        for (const auto& file : unpack(packed)) or_skip(file.name, [&] { read_file(file); });
    }

    void read_file(InputFile file) {
        file.encoding = encoding_;
        file.notes = notes_;
        refuse_unreadable_model_format(file.name);
        if (is_one_of(format_ending(file.name), {".xml", ".sbml"}) ||
            trim(std::string_view(file.bytes).substr(0, 1024)).starts_with('<')) {
            read_sbml(file);
        } else if (auto graphs = graphs_if_any(file)) {
            parts_.push_back({file.name, std::move(*graphs)});
        } else if (is_one_of(format_ending(file.name),
                             {".xlsx", ".csv", ".tsv", ".txt", ".bnet", ".bn"})) {
            parts_.push_back({file.name, signed_graphs(file)});
        } else {
            throw InputError({file.name}, "is not SBML, DOT, t/v/e lines or a logical model");
        }
    }

    void read_sbml(const InputFile& file) {
        auto network = read_reaction_network(file, labels_);
        if (network.has_submodels) {
            result_.warnings.push_back(file.name +
                                       ": its submodels are left out; flatten it to mine them too");
        }
        has_reactions_ = has_reactions_ || !network.collection.models[0].reactions.empty();
        parts_.push_back({file.name, std::move(network.collection),
                          network.is_logical ? std::optional(file) : std::nullopt});
    }

    /// Among reaction networks, SBML-qual is a model without reactions.
    void settle_logical_models() {
        for (auto& part : parts_) {
            if (!part.logical) continue;
            const auto& file = *part.logical;
            if (has_reactions_) {
                result_.warnings.push_back(
                    part.file + ": is a logical model among reaction networks, and gives no graph");
                continue;
            }
            part.collection = {};
            or_skip(part.file, [&] { part.collection = signed_graphs(file); });
        }
        std::erase_if(parts_, [](const Part& part) { return part.collection.models.empty(); });
    }

    NodeLabels labels_;
    std::string encoding_;
    std::shared_ptr<InputNotes> notes_ = std::make_shared<InputNotes>();
    std::vector<Part> parts_;
    bool has_reactions_ = false;
    ModelCollection result_;
};

}  // namespace

std::string model_name_of(const std::string& file_name) {
    return unpacked_name(file_name).stem();
}

Collection read_graphs(const InputFile& file) {
    auto graphs = graphs_if_any(file);
    if (!graphs) throw InputError({file.name}, "is neither DOT nor t/v/e lines");
    return std::move(*graphs);
}

ModelCollection read_collection(const std::vector<fs::path>& paths, NodeLabels labels,
                                const std::string& encoding) {
    CollectionReader reader(labels, encoding);
    for (const auto& path : paths) reader.read_path(path);
    return reader.finish();
}

}  // namespace tutti
