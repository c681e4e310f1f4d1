#pragma once

#include <string>
#include <string_view>

namespace tutti {

/// What is left of a name once spelling is set aside: NFKC, Greek letters spelled out, upper case,
/// letters and digits only. "TGF-β" and "TGF_beta" both give "TGFBETA".
std::string name_key(std::string_view name);

}  // namespace tutti
