#include "formats/models/sbml_qual.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>
#include <pugixml.hpp>

#include "formats/models/readers.hpp"
#include "formats/models/writers.hpp"
#include "tutti/core/collections.hpp"
#include "tutti/core/error.hpp"
#include "tutti/core/scanner.hpp"
#include "tutti/core/text.hpp"

namespace tutti {
namespace {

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
        set_model(read_qual_model(*qual, file.name));
    }

    std::string_view extension() const override { return ".sbml"; }

    std::string rewritten(const Model& extended) const override {
        const auto lock = lock_libsbml();
        SBMLDocument copy(*document_);
        auto rows = indices(extended.size());
        std::erase_if(rows, [&](std::size_t row) { return !is_changed(extended, row); });
        write_qual_elements(copy, extended, rows);
        return text_of(copy);
    }

private:
    std::unique_ptr<SBMLDocument> document_;
};

}  // namespace

QualModelPlugin* qual_of(SBMLDocument& document) {
    auto* model = document.getModel();
    return model == nullptr ? nullptr : dynamic_cast<QualModelPlugin*>(model->getPlugin("qual"));
}

std::unique_ptr<ModelFile> open_sbml_qual(const InputFile& file) {
    return std::make_unique<SbmlQualFile>(file);
}

std::string write_sbml_qual(const Model& model) {
    const auto lock = lock_libsbml();
    SBMLNamespaces namespaces(3, 1, "qual", 1);
    SBMLDocument document(&namespaces);
    document.setPackageRequired("qual", true);
    document.createModel();
    write_qual_elements(document, model, indices(model.size()));
    return text_of(document);
}

}  // namespace tutti
