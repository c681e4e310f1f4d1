#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "output/report/svg.hpp"
#include "output/table_view.hpp"

namespace tutti {

/// A report in the making: sections of words, figures and tables, in the order of the calls.
class Page {
public:
    Page(std::string_view title, std::string_view answer);

    /// Starts a section, which the list of contents links to.
    void section(std::string_view heading, std::string_view introduction = {});
    /// Starts a part of the section.
    void subsection(std::string_view heading);
    Markup paragraph(std::string_view words);
    /// Terms with their meanings; those without one are left out.
    void facts(const std::vector<std::pair<std::string, std::string>>& facts);
    /// The cells of a table of one row.
    void facts(const TableView& row);
    /// It is also saved as `<name>.svg`.
    void figure(const std::string& name, const Svg& drawing, std::string_view caption);
    /// These columns, or all. Those that are absent or blank throughout are left out, as is a table
    /// without rows.
    void table(const TableView& rows, std::vector<std::string> columns = {});
    /// A section that holds just this table, if it has rows.
    void table_section(std::string_view heading, std::string_view introduction,
                       const TableView& rows, std::vector<std::string> columns = {});

    /// The figures, and report.html.
    std::vector<OutputFile> finish();

private:
    pugi::xml_document document_;
    std::string title_;
    Markup body_;
    Markup contents_;
    Markup main_;
    Markup section_;
    std::size_t sections_ = 0;
    std::size_t room_for_tables_;
    std::vector<OutputFile> figures_;
};

}  // namespace tutti
