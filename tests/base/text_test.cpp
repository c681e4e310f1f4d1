#include "base/core/text.hpp"

#include "base/core/name_key.hpp"
#include "support/expect.hpp"

namespace tutti::testing {
namespace {

TEST(NameKey, SetsSpellingAside) {
    EXPECT_EQ(name_key("TGF-β"), "TGFBETA");
    EXPECT_EQ(name_key("nf_κB"), "NFKAPPAB");
    EXPECT_EQ(name_key("ＩＬ‐２"), "IL2");
    EXPECT_EQ(name_key("µ-calpain"), "MUCALPAIN");
    EXPECT_EQ(name_key("14-3-3ς"), "1433SIGMA");
    EXPECT_EQ(name_key("Ca²⁺"), "CA2");
    EXPECT_EQ(name_key("+++"), "");
}

TEST(Text, ReadsNumbersAsSpreadsheetsWriteThem) {
    EXPECT_EQ(parse_number(" 0,25\u00a0"), 0.25);
    EXPECT_EQ(parse_number("\u22120.5"), -0.5);
    EXPECT_EQ(parse_number("nan"), std::nullopt);
    EXPECT_EQ(parse_count("3.0"), 3);
    EXPECT_EQ(parse_count("2.5"), std::nullopt);
    EXPECT_EQ(parse_count("-1"), std::nullopt);
    EXPECT_EQ(parse_count("1,000"), std::nullopt);
    EXPECT_EQ(parse_probability("90 %"), 0.9);
    EXPECT_THAT(refusal_of([] { parse_probability("90"); }), HasSubstr("from 0 to 1"));
}

TEST(Text, ShortensBetweenCharacters) {
    EXPECT_EQ(shortened("aββ", 2), "a...");
    EXPECT_EQ(counted(1234567, "run"), "1,234,567 runs");
}

}  // namespace
}  // namespace tutti::testing
