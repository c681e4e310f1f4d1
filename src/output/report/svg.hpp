#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "output/report/markup.hpp"

namespace tutti {

struct Point {
    double x = 0;
    double y = 0;

    Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    Point operator-(Point other) const { return {x - other.x, y - other.y}; }
    Point operator*(double factor) const { return {x * factor, y * factor}; }
};

struct Colour {
    std::uint8_t red, green, blue;

    /// This colour at `strength` 1, white at 0.
    Colour tint(double strength) const;
};

// From Okabe and Ito's palette, which colour-blind readers can tell apart.
inline constexpr Colour blue{0, 114, 178};
inline constexpr Colour vermilion{213, 94, 0};
inline constexpr Colour green{0, 158, 115};
inline constexpr Colour purple{204, 121, 167};
inline constexpr Colour orange{230, 159, 0};
inline constexpr Colour sky{86, 180, 233};
inline constexpr Colour grey{110, 110, 110};
inline constexpr Colour white{255, 255, 255};
inline constexpr std::array palette{blue, vermilion, green, purple, orange, sky, grey};

struct Paint {
    std::optional<Colour> fill{};
    std::optional<Colour> stroke{};
    double width = 1.5;
    bool dashed = false;
    double opacity = 1;
    std::string tip{};  ///< shows when the pointer rests on the shape
};

struct TextStyle {
    enum class Anchor : std::uint8_t { start, middle, end };

    Anchor anchor = Anchor::start;
    double size = 12;
    double angle = 0;
    bool bold = false;
};

/// An estimate, since the reader's font is not known.
double text_width(std::string_view words, double size = TextStyle{}.size);
double widest(std::span<const std::string> labels, double size = TextStyle{}.size);

class Svg {
public:
    explicit Svg(Point size);

    Point size() const { return size_; }
    Markup root() const { return root_; }

    void box(Point corner, Point size, const Paint& paint, double corner_radius = 0);
    void circle(Point centre, double radius, const Paint& paint);
    void polygon(const std::vector<Point>& outline, const Paint& paint);
    void line(const std::vector<Point>& points, const Paint& paint);
    /// Cubic Bézier pieces: a start, then three points for each.
    void curve(std::span<const Point> points, const Paint& paint);
    /// `at` is halfway up the letters.
    void text(Point at, std::string_view words, TextStyle style = {});
    void place(Point corner, const Svg& part);

private:
    Point size_;
    std::unique_ptr<pugi::xml_document> document_ = std::make_unique<pugi::xml_document>();
    Markup root_;
};

/// The parts from left to right, in as many rows as `width` calls for.
Svg flowed(std::span<const Svg> parts, double width);

/// One above the other.
template <class... Parts>
Svg stacked(Parts... parts) {
    return flowed(std::array{std::move(parts)...}, 0);
}

/// How wide a figure can be on the page without shrinking.
inline constexpr double page_width = 960;

struct LegendEntry {
    std::string label;
    Paint paint;  ///< shown as a line unless it has a fill
};

Svg legend(const std::vector<LegendEntry>& entries, double width = page_width);

}  // namespace tutti
