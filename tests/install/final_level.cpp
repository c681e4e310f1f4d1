#include <iostream>
#include <tutti/simulate.hpp>

/// Prints the mean level that the end of a cascade reaches.
int main() try {
    const tutti::Context context{.files = {{"cascade.bnet", "A, 1\nB, A\nC, B\n"}}};
    const auto result = tutti::simulate(context, {.model = {"cascade.bnet"}, .steps = 200});
    std::cout << result.table("time_course").values<double>("mean").back() << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
