#include <iostream>

#include "engine/simulation.hpp"
#include "model/io/model_file.hpp"

/// Prints the mean level that the end of a cascade reaches.
int main() try {
    const auto model = tutti::open_model({"cascade.bnet", "A, 1\nB, A\nC, B\n"})->model();
    tutti::Workers workers;
    const auto course = tutti::simulate(workers, {model, {}, 200, 200}, 100);
    std::cout << course.mean(1, tutti::find_element(model, "C")).mean << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
