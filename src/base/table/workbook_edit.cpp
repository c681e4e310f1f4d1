#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "base/core/collections.hpp"
#include "base/table/cell_reference.hpp"
#include "base/table/workbook.hpp"
#include "base/table/worksheet_xml.hpp"
#include "tutti/error.hpp"

namespace tutti {
namespace {

/// The elements of one of these local names, at any depth.
std::vector<pugi::xml_node> elements_named(pugi::xml_node root,
                                           std::initializer_list<std::string_view> names) {
    std::vector<pugi::xml_node> found;
    root.find_node([&](pugi::xml_node node) {
        if (is_one_of(local_name(node.name()), names)) found.push_back(node);
        return false;
    });
    return found;
}

/// Gives every row and cell its reference, which is optional, so that it can be moved.
void spell_out_references(pugi::xml_node sheet) {
    for_each_cell(sheet, [](std::size_t row, std::size_t column, pugi::xml_node cell) {
        set_attribute(cell.parent(), "r", std::to_string(row + 1));
        set_attribute(cell, "r", cell_name(row, column));
    });
}

/// A filled-down formula is stored once, in its first cell. This gives each cell its own.
void unshare_formulas(pugi::xml_node sheet) {
    struct Master {
        std::size_t row, column;
        std::string formula;
    };
    std::map<std::string, Master> masters;
    for_each_cell(sheet, [&](std::size_t row, std::size_t column, pugi::xml_node cell) {
        auto formula = child_named(cell, "f");
        if (attribute_named(formula, "t") != "shared") return;
        const auto& master = masters
                                 .try_emplace(attribute_named(formula, "si"),
                                              Master{row, column, formula.text().get()})
                                 .first->second;
        const auto move = [&](std::string_view, CellRange& range) {
            for (auto* corner : {&range.first, &range.last}) {
                if (!corner->row.is_fixed) corner->row.index += row - master.row;
                if (!corner->column.is_fixed) corner->column.index += column - master.column;
            }
        };
        formula.text() = with_ranges_visited(master.formula, move).c_str();
        for (const auto* name : {"t", "si", "ref"}) formula.remove_attribute(name);
    });
}

std::vector<pugi::xml_node> formulas_in(pugi::xml_node root) {
    return elements_named(root, {"f", "formula", "formula1", "formula2", "definedName"});
}

/// Edits one sheet, and keeps the rest of the workbook in step with it.
class WorkbookEditor {
public:
    WorkbookEditor(std::vector<InputFile> parts, std::map<std::string, std::string> sheet_parts,
                   std::string title, const SheetEdit& edit)
        : parts_(std::move(parts)),
          sheet_parts_(std::move(sheet_parts)),
          title_(std::move(title)),
          edit_(edit) {}

    std::string bytes() {
        // The stated extents are optional hints, which new cells would make false.
        sheet().remove_child(child_named(sheet(), "dimension"));
        spell_out_references(sheet());
        for (const auto& [title, part] : sheet_parts_) {
            if (!formulas_in(root_of(part)).empty()) unshare_formulas(root_of(part));
        }
        if (edit_.inserted_rows > 0) insert_rows();
        split_edited_ranges();
        freeze_dependent_formulas();
        for (const auto& cell : edit_.cells) {
            set_text(cell_at(sheet(), cell.row, cell.column), cell.text);
        }
        grow_tables();
        ask_for_recalculation();

        for (auto& part : parts_) {
            const auto found = documents_.find(part.name);
            if (found == documents_.end()) continue;
            // A part that was only looked at keeps its bytes.
            auto written = xml_bytes(found->second);
            if (written != xml_bytes(parse_xml(part))) part.bytes = std::move(written);
        }
        return zip(parts_);
    }

private:
    pugi::xml_node root_of(const std::string& name) {
        const auto part = std::ranges::find(parts_, name, &InputFile::name);
        if (part == parts_.end()) return {};
        if (!documents_.contains(name)) documents_.emplace(name, parse_xml(*part));
        return documents_.at(name).document_element();
    }

    pugi::xml_node sheet() { return root_of(sheet_parts_.at(title_)); }

    /// The names of the parts of one type that belong to the sheet.
    std::vector<std::string> attachments(std::string_view type) {
        const std::filesystem::path own = sheet_parts_.at(title_);
        const auto folder = own.parent_path();
        std::vector<std::string> names;
        for (const auto relation :
             root_of((folder / "_rels" / own.filename()).string() + ".rels")) {
            if (!attribute_named(relation, "Type").ends_with(type)) continue;
            const auto target = folder / attribute_named(relation, "Target");
            names.push_back(target.lexically_normal().relative_path().string());
        }
        return names;
    }

    bool is_edited(const CellRange& range) const {
        return std::ranges::any_of(
            edit_.cells, [&](const CellEdit& cell) { return range.holds(cell.row, cell.column); });
    }

    std::size_t moved(std::size_t row) const {
        return row < edit_.insert_before ? row : std::min(row + edit_.inserted_rows, max_rows - 1);
    }

    /// `home` is the sheet that a range means if it names none.
    std::string moved(std::string_view formula, std::string_view home) const {
        return with_ranges_visited(formula, [&](std::string_view sheet, CellRange& range) {
            if ((sheet.empty() ? home : sheet) != title_) return;
            range.first.row.index = moved(range.first.row.index);
            range.last.row.index = moved(range.last.row.index);
        });
    }

    void move_formulas(pugi::xml_node root, std::string_view home) const {
        for (const auto formula : formulas_in(root)) {
            formula.text() = moved(formula.text().get(), home).c_str();
        }
    }

    void move_places(pugi::xml_node root) const {
        root.find_node([&](pugi::xml_node node) {
            if (local_name(node.name()) == "row" && !node.attribute("r").empty()) {
                node.attribute("r") = moved(node.attribute("r").as_ullong() - 1) + 1;
            }
            for (const auto* name : {"r", "ref", "sqref"}) {
                auto place = node.attribute(name);
                if (!place.empty()) place = moved(place.value(), title_).c_str();
            }
            return false;
        });
    }

    void insert_rows() {
        move_places(sheet());
        for (const auto* type : {"/table", "/comments", "/threadedComment"}) {
            for (const auto& name : attachments(type)) move_places(root_of(name));
        }
        for (const auto& [title, part] : sheet_parts_) move_formulas(root_of(part), title);
        move_formulas(root_of("xl/workbook.xml"), {});
        for (const auto& part : parts_) {
            if (part.name.starts_with("xl/charts/chart")) move_formulas(root_of(part.name), {});
        }
    }

    /// Merged cells and array formulas fill a range from one cell, so no cell of it can change
    /// alone.
    void split_edited_ranges() {
        auto merges = child_named(sheet(), "mergeCells");
        for (const auto merge : elements_named(merges, {"mergeCell"})) {
            const auto range = parse_range(attribute_named(merge, "ref"));
            if (!range || !is_edited(*range)) continue;
            const auto& [first, last, is_one_cell] = *range;
            const auto source = cell_at(sheet(), first.row.index, first.column.index);
            for (auto row = first.row.index; row <= last.row.index; ++row) {
                for (auto column = first.column.index; column <= last.column.index; ++column) {
                    copy_value(source, cell_at(sheet(), row, column));
                }
            }
            merges.remove_child(merge);
            merges.remove_attribute("count");
        }
        if (merges.first_child().empty()) sheet().remove_child(merges);

        for (const auto formula : elements_named(sheet(), {"f"})) {
            const auto range = parse_range(attribute_named(formula, "ref"));
            if (range && is_edited(*range)) formula.parent().remove_child(formula);
        }
    }

    static void copy_value(pugi::xml_node source, pugi::xml_node target) {
        if (target == source) return;
        target.remove_children();
        set_attribute(target, "t", source.attribute("t").as_string("n"));
        for (const auto child : source) {
            if (local_name(child.name()) != "f") target.append_copy(child);
        }
    }

    struct Cell {
        std::string_view sheet;
        std::size_t row, column;
        pugi::xml_node formula{};
    };

    static bool refers_to(const Cell& cell, const std::vector<Cell>& others) {
        bool refers = false;
        with_ranges_visited(cell.formula.text().get(), [&](auto sheet, const CellRange& range) {
            refers = refers || std::ranges::any_of(others, [&](const Cell& other) {
                         return other.sheet == (sheet.empty() ? cell.sheet : sheet) &&
                                range.holds(other.row, other.column);
                     });
        });
        return refers;
    }

    /// A kept cell whose formula leads to an edited one would change with it; it keeps its value.
    void freeze_dependent_formulas() {
        std::vector<Cell> formulas;
        for (const auto& entry : sheet_parts_) {
            for_each_cell(root_of(entry.second), [&](auto row, auto column, pugi::xml_node cell) {
                const auto formula = child_named(cell, "f");
                if (!formula.empty()) formulas.push_back({entry.first, row, column, formula});
            });
        }
        auto changed = mapped(edit_.cells, [&](const CellEdit& cell) {
            return Cell{title_, cell.row, cell.column};
        });
        while (!changed.empty()) {
            std::vector<Cell> next;
            std::erase_if(formulas, [&](const Cell& cell) {
                if (!refers_to(cell, changed)) return false;
                if (is_kept(cell)) {
                    cell.formula.parent().remove_child(cell.formula);
                } else {
                    next.push_back(cell);
                }
                return true;
            });
            changed = std::move(next);
        }
    }

    bool is_kept(const Cell& cell) const {
        return cell.sheet == title_ && cell.row > edit_.header_row &&
               cell.row < edit_.insert_before &&
               std::ranges::binary_search(edit_.kept_columns, cell.column);
    }

    /// An Excel table or a filter that ended at the last old row takes in the new ones.
    void grow_tables() {
        auto holders = elements_named(sheet(), {"autoFilter"});
        for (const auto& name : attachments("/table")) {
            append(holders, elements_named(root_of(name).parent(), {"table", "autoFilter"}));
        }
        for (const auto holder : holders) {
            auto range = parse_range(attribute_named(holder, "ref"));
            if (!range || range->first.row.index != edit_.header_row ||
                range->last.row.index + 1 != edit_.insert_before) {
                continue;
            }
            for (const auto& cell : edit_.cells) {
                range->last.row.index = std::max(range->last.row.index, cell.row);
            }
            set_attribute(holder, "ref", range->text());
        }
    }

    /// The order of calculation names cells that may have lost their formulas. Excel rebuilds it.
    void ask_for_recalculation() {
        std::erase_if(parts_,
                      [](const InputFile& part) { return part.name == "xl/calcChain.xml"; });
        for (const auto* name : {"[Content_Types].xml", "xl/_rels/workbook.xml.rels"}) {
            auto list = root_of(name);
            list.remove_child(list.find_child([](pugi::xml_node entry) {
                return (attribute_named(entry, "PartName") + attribute_named(entry, "Target"))
                    .ends_with("calcChain.xml");
            }));
        }
        set_attribute(child_named(root_of("xl/workbook.xml"), "calcPr"), "fullCalcOnLoad", "1");
    }

    std::vector<InputFile> parts_;
    std::map<std::string, std::string> sheet_parts_;  ///< by title
    std::string title_;
    const SheetEdit& edit_;
    std::map<std::string, pugi::xml_document> documents_;
};

}  // namespace

std::string Workbook::edited(std::size_t sheet, const SheetEdit& edit) const {
    if (edit.cells.empty()) return zip(parts_);
    std::map<std::string, std::string> parts_by_title;
    for (const auto& one : sheet_parts_) parts_by_title.emplace(one.title, one.part);
    return parse_at({file_name_}, [&] {
        return WorkbookEditor(parts_, parts_by_title, sheet_parts_.at(sheet).title, edit).bytes();
    });
}

}  // namespace tutti
