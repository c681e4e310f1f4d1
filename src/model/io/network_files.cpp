#include <fmt/core.h>

#include <pugixml.hpp>
#include <sstream>

#include "base/core/text.hpp"
#include "model/io/model_format.hpp"
#include "model/io/writers.hpp"

namespace tutti {
namespace {

const char* interaction_of(Sign sign) {
    return sign == Sign::positive ? "activates" : "inhibits";
}

}  // namespace

std::string write_sif(const Model& model) {
    std::string text;
    std::vector<bool> linked(model.size());
    for (std::size_t id = 0; id < model.size(); ++id) {
        const auto& target = model.elements[id];
        for (const auto [regulator, sign] : signed_regulators_of(model, target)) {
            text += fmt::format("{}\t{}\t{}\n", model[regulator].variable, interaction_of(sign),
                                target.variable);
            linked[id] = true;
            linked[regulator] = true;
        }
    }
    for (std::size_t id = 0; id < model.size(); ++id) {
        if (!linked[id]) text += model.elements[id].variable + '\n';
    }
    return text;
}

std::string write_graphml(const Model& model) {
    pugi::xml_document document;
    auto root = document.append_child("graphml");
    root.append_attribute("xmlns") = "http://graphml.graphdrawing.org/xmlns";
    const auto declare = [&](const char* name, const char* owner, const char* type) {
        auto key = root.append_child("key");
        key.append_attribute("id") = name;
        key.append_attribute("for") = owner;
        key.append_attribute("attr.name") = name;
        key.append_attribute("attr.type") = type;
    };
    for (const auto* name : {"name", "element_name", "type"}) declare(name, "node", "string");
    declare("levels", "node", "int");
    declare("interaction", "edge", "string");

    const auto set = [](pugi::xml_node owner, const char* key, const std::string& value) {
        auto data = owner.append_child("data");
        data.append_attribute("key") = key;
        data.text() = value.c_str();
    };
    auto graph = root.append_child("graph");
    graph.append_attribute("edgedefault") = "directed";
    for (const auto& element : model.elements) {
        auto node = graph.append_child("node");
        node.append_attribute("id") = element.variable.c_str();
        set(node, "name", element.variable);
        set(node, "element_name", on_one_line(element.identity.name));
        set(node, "type", on_one_line(element.identity.type));
        set(node, "levels", std::to_string(element.levels));
    }
    for (const auto& target : model.elements) {
        for (const auto [regulator, sign] : signed_regulators_of(model, target)) {
            auto edge = graph.append_child("edge");
            edge.append_attribute("source") = model[regulator].variable.c_str();
            edge.append_attribute("target") = target.variable.c_str();
            set(edge, "interaction", interaction_of(sign));
        }
    }
    std::ostringstream xml;
    document.save(xml, "  ");
    return xml.str();
}

ModelFormat sif_format() {
    return {
        .endings = ".sif",
        .write = [](const ModelFile& source, const std::string& name, std::size_t /*scenario*/) {
            return Conversion{{file_holding(name, write_sif(source.model()))}, {}};
        }};
}

ModelFormat graphml_format() {
    return {
        .endings = ".graphml",
        .write = [](const ModelFile& source, const std::string& name, std::size_t /*scenario*/) {
            return Conversion{{file_holding(name, write_graphml(source.model()))}, {}};
        }};
}

}  // namespace tutti
