#include "model/io/sbml_qual.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <pugixml.hpp>

#include "base/core/collections.hpp"
#include "base/core/scanner.hpp"
#include "base/core/text.hpp"
#include "base/table/delimited.hpp"
#include "model/io/model_format.hpp"
#include "model/io/readers.hpp"
#include "model/io/writers.hpp"
#include "model/names.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

std::string_view unprefixed(pugi::xml_node node) {
    const std::string_view name = node.name();
    return name.substr(name.find(':') + 1);
}

/// libSBML passes over a part that stands in the wrong place, and its rule would be lost.
void check_placement(pugi::xml_node parent, const InputFile& file) {
    static const std::map<std::string_view, std::string_view> proper_parents{
        {"listOfQualitativeSpecies", "model"}, {"qualitativeSpecies", "listOfQualitativeSpecies"},
        {"listOfTransitions", "model"},        {"transition", "listOfTransitions"},
        {"listOfInputs", "transition"},        {"input", "listOfInputs"},
        {"listOfOutputs", "transition"},       {"output", "listOfOutputs"},
        {"listOfFunctionTerms", "transition"}, {"functionTerm", "listOfFunctionTerms"},
        {"defaultTerm", "listOfFunctionTerms"}};
    for (const auto node : parent.children()) {
        const auto name = unprefixed(node);
        if (name == "math" || name == "notes" || name == "annotation") continue;
        const auto proper = proper_parents.find(name);
        if (proper != proper_parents.end() && proper->second != unprefixed(parent)) {
            throw InputError(place_of_byte(file.name, file.bytes, node.offset_debug()),
                             fmt::format("this {} stands outside its {}; move it there, or export "
                                         "the model with another tool",
                                         name, proper->second));
        }
        check_placement(node, file);
    }
}

/// libSBML reads only encodings of single bytes from memory.
InputFile in_single_bytes(const InputFile& file) {
    auto copy = file;
    if (!is_utf16_or_32(file.bytes)) return copy;
    copy.bytes = decode_text(file);
    if (copy.bytes.starts_with("<?xml")) {
        copy.bytes.replace(0, copy.bytes.find("?>"), R"(<?xml version="1.0" encoding="UTF-8")");
    }
    return copy;
}

/// libSBML recurses without a limit and would expand entities, so it sees only plain, shallow XML.
void check_xml(const InputFile& file) {
    pugi::xml_document document;
    const auto parsed =
        document.load_buffer(file.bytes.data(), file.bytes.size(),
                             pugi::parse_minimal | pugi::parse_cdata | pugi::parse_doctype);
    if (!parsed) {
        throw InputError(
            place_of_byte(file.name, file.bytes, parsed.offset),
            fmt::format("this is not XML ({}); export the model again", parsed.description()));
    }
    struct Walker : pugi::xml_tree_walker {
        bool for_each(pugi::xml_node& node) override {
            // Eight levels lie between the document and a rule's outermost operator.
            return node.type() != pugi::node_doctype &&
                   depth() <= static_cast<int>(Scanner::max_nesting) + 8;
        }
    } walker;
    if (!document.traverse(walker)) {
        throw InputError({file.name},
                         fmt::format("has a DOCTYPE, or a rule nested more than {} deep; "
                                     "remove or flatten it",
                                     Scanner::max_nesting));
    }
    check_placement(document, file);
}

std::unique_lock<std::mutex> lock_libsbml() {
    static std::mutex not_thread_safe;
    return std::unique_lock(not_thread_safe);
}

std::string text_of(SBMLDocument& document) {
    auto text = SBMLWriter().writeSBMLToStdString(&document);
    if (text.empty()) throw std::runtime_error("libSBML could not write the model");
    return text;
}

class SbmlQualFile : public ModelFile {
public:
    explicit SbmlQualFile(const InputFile& file) {
        check_xml(file);
        const auto lock = lock_libsbml();
        document_.reset(SBMLReader().readSBMLFromString(std::string(trim(file.bytes))));
        // Published models are often invalid in ways that do not touch their rules.
        for (unsigned i = 0; i < document_->getNumErrors(); ++i) {
            const auto& error = *document_->getError(i);
            if (!error.isFatal() && error.getCategory() != LIBSBML_CAT_XML) continue;
            if (error.isFatal() || document_->getModel() == nullptr) {
                throw InputError(
                    place_of_line(file.name, error.getLine()),
                    fmt::format("{}; export the model again", error.getShortMessage()));
            }
        }
        const auto* qual = qual_of(*document_);
        if (qual == nullptr) {
            throw InputError({file.name},
                             "holds no logical model; give SBML that uses the qual package");
        }
        set_model(read_qual_model(*qual, file));
    }

    std::string_view extension() const override { return ".sbml"; }

    std::string rewritten(const Model& extended) const override {
        const auto lock = lock_libsbml();
        SBMLDocument copy(*document_);
        auto rows = indices(extended.size());
        std::erase_if(rows, [&](std::size_t row) { return !is_changed(extended, row); });
        const auto is_taken = [&](const std::string& id) {
            return copy.getElementBySId(id) != nullptr;
        };
        write_qual_elements(copy, with_file_ids(extended, model().size(), is_taken), rows);
        return text_of(copy);
    }

private:
    std::unique_ptr<SBMLDocument> document_;
};

bool looks_like_xml(const ModelFileStart& start) {
    return is_one_of(start.ending, {".sbml", ".xml"}) || trim(start.text).starts_with('<');
}

}  // namespace

QualModelPlugin* qual_of(SBMLDocument& document) {
    auto* model = document.getModel();
    return model == nullptr ? nullptr : dynamic_cast<QualModelPlugin*>(model->getPlugin("qual"));
}

std::unique_ptr<ModelFile> open_sbml_qual(const InputFile& file) {
    return std::make_unique<SbmlQualFile>(in_single_bytes(file));
}

std::string write_sbml_qual(const Model& model) {
    const auto lock = lock_libsbml();
    SBMLNamespaces namespaces(3, 1, "qual", 1);
    SBMLDocument document(&namespaces);
    document.setPackageRequired("qual", true);
    document.createModel();
    // An id of a .bnet file may be no id of SBML.
    auto named = model;
    for (auto& element : named.elements) {
        auto& id = element.identity.file_id;
        if (!SyntaxChecker::isValidSBMLSId(id)) id.clear();
    }
    write_qual_elements(document, with_file_ids(std::move(named), model.size()),
                        indices(model.size()));
    return text_of(document);
}

ModelFormat sbml_qual_format() {
    return {.endings = ".sbml .xml",
            .recognises = looks_like_xml,
            .open = open_sbml_qual,
            .write = [](const ModelFile& source, const std::string& name, std::size_t scenario) {
                constexpr Dialect dialect{"SBML-qual", true, false, true};
                const auto model = in_target_style(source.model(), scenario, dialect);
                return Conversion{{file_holding(name, write_sbml_qual(model))},
                                  lost_in_target_style(source.model(), scenario, dialect)};
            }};
}

}  // namespace tutti
