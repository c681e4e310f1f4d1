// A program for tests that need several ranks: it does what its argument says with an ordered map.
#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <stdexcept>
#include <thread>

#include "base/parallel/ordered_map.hpp"
#include "base/parallel/stop.hpp"
#include "tutti/mpi_session.hpp"

namespace tutti {
namespace {

using namespace std::chrono_literals;

bool is_root = false;

struct Probe {
    static constexpr std::string_view name = "probe";
    using Unit = std::size_t;
    using Result = std::string;

    std::string behaviour;

    /// Says where the unit ran. Under a failure, the other units run until they are told to stop.
    std::string operator()(std::size_t /*unit*/) const {
        if (behaviour == (is_root ? "root-fails" : "other-fails")) {
            std::this_thread::sleep_for(200ms);
            throw std::runtime_error("the probe failed");
        }
        while (behaviour.ends_with("fails") && !stop_requested()) std::this_thread::sleep_for(10ms);
        if (is_root) std::this_thread::sleep_for(behaviour == "huge" ? 500ms : 20ms);
        std::string answer(behaviour == "huge" && !is_root ? (std::size_t{1} << 31U) + 1000 : 0,
                           '.');
        answer += is_root ? "root" : "other";
        return answer;
    }

    void fields(auto&& visit) { visit(behaviour); }
};

}  // namespace
}  // namespace tutti

int main(int /*argc*/, char** argv) {
    using namespace tutti;
    const MpiSession mpi;
    const StopScope scope{std::stop_source()};
    Workers workers(mpi.world());
    try {
        is_root = workers.is_root();
        if (!is_root) {
            workers.serve(std::array{OrderedMap<Probe>::kind()});
            return 0;
        }
        workers.set_threads(1);
        const std::string behaviour = argv[1];
        const auto answers =
            OrderedMap<Probe>(workers, {behaviour})(indices(behaviour == "huge" ? 2 : 200));
        std::printf("%td %zu\n",
                    std::ranges::count_if(
                        answers, [](const std::string& one) { return one.ends_with("other"); }),
                    std::ranges::max_element(answers, {}, &std::string::size)->size());
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
