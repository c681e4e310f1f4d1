#include "base/parallel/ordered_map.hpp"

#include <stdexcept>

#include "base/core/collections.hpp"
#include "support/expect.hpp"

namespace tutti::testing {
namespace {

struct Halve {
    static constexpr std::string_view name = "halve";
    using Unit = std::size_t;
    using Result = std::variant<std::string, std::optional<std::size_t>>;

    std::size_t limit = 0;

    Result operator()(std::size_t number) const {
        if (number > limit) throw std::range_error("too large");
        if (number % 2 != 0) return "odd";
        return number / 2;
    }

    void fields(auto&& visit) { visit(limit); }
};

TEST(OrderedMap, KeepsUnitOrderAndPassesOnFailures) {
    Workers workers;
    workers.set_threads(3);
    OrderedMap<Halve> map(workers, {999});
    EXPECT_EQ(map(indices(1000)), mapped(indices(1000), Halve{999}));
    EXPECT_THROW(map(indices(1001)), std::range_error);
    EXPECT_THAT(map({}), IsEmpty());
}

TEST(OrderedMap, AServingRankGivesTheSameResult) {
    const auto serve = OrderedMap<Halve>::kind().load(to_bytes(Halve{9}));
    for (const std::size_t unit : {3, 8}) {
        EXPECT_EQ(from_bytes<Halve::Result>(serve(to_bytes(unit))), Halve{9}(unit));
    }
}

}  // namespace
}  // namespace tutti::testing
