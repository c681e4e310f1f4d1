#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "knowledge/io/indra_json.hpp"

namespace tutti {
namespace {

TEST(JsonText, KeepsEveryAsciiByteAtEveryPlace) {
    for (int byte = 0; byte < 128; ++byte) {
        for (std::size_t place = 0; place < 20; ++place) {
            const auto text = std::string(place, 'a') + static_cast<char>(byte) + "TGF-β binds";
            ASSERT_EQ(nlohmann::json::parse(json_text(text)), text) << byte << " at " << place;
        }
    }
}

TEST(JsonText, EscapesOnlyWhatItMust) {
    EXPECT_EQ(json_text(""), R"("")");
    EXPECT_EQ(json_text("β/\"\\\b\f\n\r\t\x1f"), R"("β/\"\\\b\f\n\r\t\u001F")");
}

}  // namespace
}  // namespace tutti
