#pragma once

#include <string_view>

#include "tutti/formats/paper_file.hpp"

namespace tutti {

/// "results" for "3. Results", "methods" for "Experimental Procedures"; empty for a heading that
/// is none of the usual ones.
std::string_view section_under(std::string_view heading);
/// Whether a section tells of procedures or sources, and not of findings.
bool is_skipped_section(std::string_view section);

reading::Paper parse_xml_paper(const PaperFile& file, const PaperOptions& options);

}  // namespace tutti
