#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace tutti {

/// What is left of a name once spelling is set aside: NFKC, Greek letters spelled out, upper case,
/// letters and digits only. "TGF-β" and "TGF_beta" both give "TGFBETA".
std::string name_key(std::string_view name);

/// "6871" for "6871.0", which is how pandas saves a column of ids that has gaps. Other text stays.
std::string_view without_idle_decimal(std::string_view text);

/// The keys of the names in some cells, each of which may hold a list or a word for "empty".
std::vector<std::string> keys_in(std::initializer_list<std::string_view> cells);

}  // namespace tutti
