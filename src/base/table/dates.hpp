#pragma once

#include <string_view>

namespace tutti {

/// Whether the text is a date as spreadsheets show one: 2-Sep, Sep-02, 1. Mrz, 2024-09-02 or
/// 02/09/2024. They turn the genes SEPT2 and MARCH1 into these. Names such as SEPT2, Oct-4 and
/// DEC-205 are no dates.
bool is_spreadsheet_date(std::string_view text);

}  // namespace tutti
