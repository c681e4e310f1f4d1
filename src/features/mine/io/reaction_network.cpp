#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>
#include <unordered_map>

#include "base/core/text.hpp"
#include "features/mine/io/graph_readers.hpp"
#include "tutti/error.hpp"

// Read as plain XML, so that faults in parts that are not needed cannot lose a model.
namespace tutti {
namespace {

using namespace mining;

std::string_view local_name(pugi::xml_node element) {
    const std::string_view name = element.name();
    return name.substr(name.find(':') + 1);
}

std::string_view namespace_of(pugi::xml_node element) {
    const std::string_view name = element.name();
    const auto colon = name.find(':');
    const auto declaration =
        colon == std::string_view::npos ? "xmlns" : "xmlns:" + std::string(name.substr(0, colon));
    for (; element; element = element.parent()) {
        if (const auto uri = element.attribute(declaration.c_str())) return uri.value();
    }
    return {};
}

bool has_package_list(pugi::xml_node model, std::string_view list) {
    return std::ranges::any_of(model.children(), [&](pugi::xml_node child) {
        return local_name(child) == list && child.first_child();
    });
}

class NetworkReader {
public:
    NetworkReader(const InputFile& file, NodeLabels labels) : file_(file), labels_(labels) {}

    ReactionNetwork read() {
        pugi::xml_document document;
        const auto parsed = document.load_buffer(file_.bytes.data(), file_.bytes.size());
        if (!parsed) {
            fail(parsed.offset, fmt::format("is not sound XML ({})", parsed.description()));
        }
        const auto root = document.document_element();
        if (local_name(root) != "sbml") fail(root.offset_debug(), "is XML, but not SBML");
        core_ = namespace_of(root);
        facts_.name = model_name_of(file_.name);
        facts_.level = root.attribute("level").as_uint();
        facts_.version = root.attribute("version").as_uint();

        ReactionNetwork network;
        for (const auto model : children(root, {"model"})) {
            read_model(model);
            network.has_submodels = has_package_list(model, "listOfSubmodels");
            network.is_logical =
                facts_.reactions.empty() && has_package_list(model, "listOfTransitions");
        }
        add_model(collection_, std::move(facts_), graph_);
        network.collection = std::move(collection_);
        return network;
    }

private:
    static constexpr Label unlabelled = ~Label{};

    [[noreturn]] void fail(std::ptrdiff_t offset, std::string_view message) const {
        throw InputError(place_of_byte(file_.name, file_.bytes, offset), message);
    }

    std::vector<pugi::xml_node> children(pugi::xml_node parent,
                                         std::initializer_list<std::string_view> names) const {
        std::vector<pugi::xml_node> found;
        for (const auto child : parent.children()) {
            if (std::ranges::count(names, local_name(child)) > 0 && namespace_of(child) == core_) {
                found.push_back(child);
            }
        }
        return found;
    }

    std::vector<pugi::xml_node> listed(pugi::xml_node parent, std::string_view list,
                                       std::initializer_list<std::string_view> names) const {
        const auto lists = children(parent, {list});
        return lists.empty() ? lists : children(lists.front(), names);
    }

    /// Level 1 knows things by their names.
    static std::string_view id_of(pugi::xml_node element) {
        return trim(element.attribute("id").as_string(element.attribute("name").value()));
    }

    Node add_node(pugi::xml_node element, std::string_view kind) {
        const auto term = trim(element.attribute("sboTerm").value());
        if (labels_ == NodeLabels::kind) {
            graph_.nodes.push_back(collection_.node_labels(kind));
        } else {
            graph_.nodes.push_back(term.empty()
                                       ? unlabelled
                                       : collection_.node_labels(fmt::format("{}:{}", kind, term)));
        }
        graph_.ids.emplace_back(id_of(element));
        graph_.names.emplace_back(element.attribute("name").value());
        return graph_.nodes.size() - 1;
    }

    void read_model(pugi::xml_node model) {
        const auto reactions = listed(model, "listOfReactions", {"reaction"});
        for (const auto reaction : reactions) add_node(reaction, reaction_label);
        for (const auto species : listed(model, "listOfSpecies", {"species", "specie"})) {
            if (!species_.emplace(id_of(species), add_node(species, species_label)).second) {
                fail(species.offset_debug(),
                     fmt::format("two species are called {}; rename one", excerpt(id_of(species))));
            }
        }
        facts_.species = species_.size();
        for (Node node = 0; node < reactions.size(); ++node) {
            facts_.reactions.push_back(
                {add_edges(reactions[node], node, "listOfReactants", reactant_label),
                 add_edges(reactions[node], node, "listOfProducts", product_label),
                 add_edges(reactions[node], node, "listOfModifiers", modifier_label)});
        }
    }

    std::size_t add_edges(pugi::xml_node reaction, Node node, std::string_view list,
                          std::string_view role) {
        const auto references = listed(
            reaction, list, {"speciesReference", "specieReference", "modifierSpeciesReference"});
        for (const auto reference : references) {
            const auto id = trim(
                reference.attribute("species").as_string(reference.attribute("specie").value()));
            const auto species = species_.find(id);
            if (species == species_.end()) {
                fail(reference.offset_debug(),
                     fmt::format("reaction {} uses {}, which is not in the list of species; add it",
                                 excerpt(graph_.ids[node]), excerpt(id)));
            }
            if (graph_.nodes[node] == unlabelled || graph_.nodes[species->second] == unlabelled) {
                continue;
            }
            auto& edge = graph_.edges.emplace_back(
                LabelledEdge{species->second, node, collection_.edge_labels(role)});
            if (role == product_label) std::swap(edge.from, edge.to);
        }
        return references.size();
    }

    const InputFile& file_;
    NodeLabels labels_;
    std::string_view core_;
    Collection collection_;
    ModelFacts facts_;
    NamedGraph graph_;
    std::unordered_map<std::string_view, Node> species_;
};

}  // namespace

ReactionNetwork read_reaction_network(const InputFile& file, NodeLabels labels) {
    return NetworkReader(file, labels).read();
}

}  // namespace tutti
