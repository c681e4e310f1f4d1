#pragma once

#include <cstddef>
#include <vector>

#include "base/table/table.hpp"
#include "tutti/sign.hpp"

namespace tutti {

/// Where a BioRECIPE table keeps each attribute of its elements.
struct ModelColumns {
    /// The columns by which the header row is recognised.
    static std::vector<Headers> landmarks();

    explicit ModelColumns(const Table& table);

    /// Refuses a filled column that is not understood but seems to bear on the dynamics. Tells the
    /// user of the other unknown columns, and of scenarios that are not numbered as they count.
    void check_the_rest(const Table& table) const;

    std::size_t variable;
    BySign<std::size_t> rules;
    std::vector<std::size_t> starts;  ///< one for each scenario
    Table::Column number, name, type, ids;
    Table::Column compartment, compartment_id, cell_line;
    BySign<Table::Column> regulator_lists, connection_lists, mechanism_lists, site_lists;
    Table::Column levels, increment, spontaneous, balancing;
    Table::Column delay, noise, spread;
    Table::Column group, rate, rank, probability;
    Table::Column const_on, const_off;
};

}  // namespace tutti
