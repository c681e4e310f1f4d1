#include <algorithm>

#include "features/common/network_table.hpp"

namespace tutti {

ResultTable network_table(const ModelFamily& family, const Extension& added) {
    std::vector<Edge> edges;
    for (std::size_t id = 0; id < family.baseline.size(); ++id) {
        for (const auto [regulator, sign] :
             signed_regulators_of(family.baseline, family.baseline.elements[id])) {
            edges.push_back({ElementId(id), sign, regulator});
        }
    }
    const auto known = edges.size();
    append(edges, added);

    ResultTable table{.name = "network", .has_plain_file = false};
    table.add("regulator", edges,
              [&](const Edge& edge) { return family[edge.regulator].variable; });
    table.add("target", edges, [&](const Edge& edge) { return family[edge.target].variable; });
    table.add("sign", edges, [](const Edge& edge) { return name_of(edge.sign); });
    table.add("added", indices(edges.size()), [&](std::size_t i) { return i >= known; });
    table.add("regulator_is_new", edges,
              [&](const Edge& edge) { return family.is_new(edge.regulator); });
    table.add("target_is_new", edges, [&](const Edge& edge) { return family.is_new(edge.target); });
    return table;
}

}  // namespace tutti
