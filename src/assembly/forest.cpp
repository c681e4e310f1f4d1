#include <dlfcn.h>

#include <stdexcept>

#include "assembly/forest_library.hpp"
#include "tutti/assembly/learning.hpp"

namespace tutti {
namespace {

auto* load_grower() {
    void* library = dlopen("libtutti_forest.so", RTLD_NOW);
    void* function = library != nullptr ? dlsym(library, "tutti_grow_forest") : nullptr;
    if (function == nullptr) {
        throw std::runtime_error(
            std::string("a forest needs the library that is built and installed with tutti: ") +
            dlerror());
    }
    return reinterpret_cast<decltype(&tutti_grow_forest)>(function);
}

}  // namespace

BeliefModel train_forest(std::span<const CuratedCase> cases, FeatureSet set,
                         const BeliefModel& start, std::size_t trees, Seed seed) {
    static auto* const grow = load_grower();
    BeliefModel model{"forest", Repeats::count_once, start.laws, start.other_sources,
                      features_for(cases, set)};
    std::vector<float> values;
    std::vector<float> labels;
    for (const auto& one : cases) {
        labels.push_back(static_cast<float>(one.correct));
        for (const auto& feature : model.features) {
            values.push_back(
                static_cast<float>(feature.in(one.support).value_or(feature.fallback)));
        }
    }
    grow(values, labels, trees, seed, model.forest);
    return model;
}

}  // namespace tutti
