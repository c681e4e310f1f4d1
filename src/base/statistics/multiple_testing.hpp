#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string_view>

#include "base/core/enum_names.hpp"

namespace tutti {

enum class Correction : std::uint8_t { bonferroni, benjamini_hochberg, benjamini_yekutieli };

inline constexpr std::array all_corrections{Correction::bonferroni, Correction::benjamini_hochberg,
                                            Correction::benjamini_yekutieli};
inline constexpr auto correction_names =
    enum_names<Correction>({{Correction::bonferroni, "bonferroni"},
                            {Correction::benjamini_hochberg, "benjamini_hochberg"},
                            {Correction::benjamini_yekutieli, "benjamini_yekutieli"}});

struct Significant {
    std::uint64_t count = 0;
    double ln_p = 0;  ///< the tests at or below this are significant
};

/// Corrects for `tests` tests at level `alpha`. They need not be at hand in order: `count_up_to`
/// tells how many have a ln p at or below its argument, which is never above ln alpha.
Significant correct(Correction correction, std::uint64_t tests, double alpha,
                    const std::function<std::uint64_t(double)>& count_up_to);

}  // namespace tutti
