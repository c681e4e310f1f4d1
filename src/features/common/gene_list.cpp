#include <algorithm>
#include <utility>

#include "base/core/name_key.hpp"
#include "base/core/text.hpp"
#include "base/table/grid.hpp"
#include "features/common/gene_list.hpp"

namespace tutti {

std::vector<std::string> read_gene_list(const InputFile& file) {
    std::vector<std::string> genes;
    std::size_t column = 0;
    bool is_first = true;
    Grid(file).for_each_row([&](std::size_t /*row*/, const Cells& cells) {
        const auto header =
            !std::exchange(is_first, false)
                ? cells.end()
                : std::ranges::find_if(cells, [](const std::string& cell) {
                      return is_one_of(name_key(cell),
                                       {"symbol", "gene", "genes", "genesymbol", "hugosymbol"});
                  });
        if (header != cells.end()) {
            column = header - cells.begin();
        } else if (column < cells.size() && !cells[column].empty()) {
            genes.push_back(upper_case(cells[column].substr(0, cells[column].find(" ("))));
        }
    });
    return genes;
}

}  // namespace tutti
