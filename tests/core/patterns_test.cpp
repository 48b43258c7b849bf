// The patterns, shapes and colour nodes.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <map>
#include <numbers>
#include <set>

#include "tests/support/evaluate.h"

using namespace texkiln::test;

namespace {

using Point = std::complex<double>;

std::string node(const std::string& inputs) {
    return R"("n": {"type": )" + inputs + "}";
}

/// A picture of 90 by 60 texels, each 1/90 wide. Its origin keeps texels off the cells' borders.
struct Sheet {
    static constexpr int width = 90;
    static constexpr int height = 60;
    static constexpr int texels = width * height;
    static constexpr double step = 1.0 / width;

    static std::vector<Plane> of(const std::string& inputs, const std::string& value) {
        return evaluate(preset_of(R"("size": [90, 60], "tile": true, "origin": [0.0007, 0.0003])",
                                  node(inputs), value));
    }
    static Point position(int i) {
        const std::div_t place = std::div(i, width);
        return Point(place.rem + 0.5, place.quot + 0.5) * step + Point(0.0007, 0.0003);
    }
    static Point shortest(Point v) {
        return {std::remainder(v.real(), 1), std::remainder(v.imag(), height * step)};
    }
};

/// Each paving with the number of cells that its rounded counts give on a Sheet.
const std::vector<std::pair<std::string, int>> pavings = {
    {R"("tiles", "frequency": [4.3, 5])", 4 * 3},
    {R"("bricks", "frequency": [3, 8])", 3 * 6},
    {R"("bricks", "frequency": [3, 8], "steps": 3)", 3 * 6},
    {R"("bricks", "frequency": [3, 8], "bond": "stack")", 3 * 5},
    {R"("bricks", "frequency": [3, 8], "bond": "random", "jitter": 0.7)", 3 * 5},
    {R"("bricks", "frequency": [3, 8], "bond": "english", "jitter": 0.3)", 3 * 3 + 6 * 3},
    {R"("bricks", "frequency": [3, 8], "bond": "common")", 3 * 5 + 6},
    {R"("bricks", "frequency": [3, 8], "bond": "flemish")", 4 * 6},
    {R"("bricks", "frequency": [4, 12], "bond": "basket")", 4 * 2 * 3},
    {R"("herringbone", "frequency": 12, "length": 3, "diagonal": false)", 12 * 6 / 3},
    {R"("herringbone", "frequency": 10, "length": 3)", 4 * 5},
    {R"("hexagons", "frequency": 4)", 4 * 4},
    {R"("cells", "frequency": 5, "jitter": 1)", 5 * 3},
};

/// The lengths of the runs of equal values in a line.
std::vector<int> runs(std::span<const float> line) {
    std::vector<int> lengths = {1};
    for (std::size_t i = 1; i < line.size(); ++i) {
        if (line[i] != line[i - 1]) lengths.push_back(0);
        ++lengths.back();
    }
    return lengths;
}

void check_value(const std::string& inputs, const Plane& expected, double tolerance = 1e-5,
                 const std::string& value = "n") {
    CAPTURE(inputs);
    CHECK(largest_difference(value_of(value, node(inputs)), expected) < tolerance);
}

double distance_to_outline(Point p, const std::vector<Point>& corners) {
    double nearest = 1e9;
    double winding = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Point a = corners[i];
        const Point b = corners[(i + 1) % corners.size()];
        const double t = std::clamp(((p - a) / (b - a)).real(), 0.0, 1.0);
        nearest = std::min(nearest, std::abs(p - a - t * (b - a)));
        winding += std::arg((b - p) / (a - p));
    }
    return std::abs(winding) > 1 ? -nearest : nearest;
}

/// Corners at the `radii` in turn, clockwise from the top.
std::vector<Point> corners_at(int count, const std::vector<double>& radii) {
    std::vector<Point> corners(count);
    for (int i = 0; i < count; ++i) {
        corners[i] =
            std::polar(radii[i % radii.size()], std::numbers::pi * (2.0 * i / count - 0.5));
    }
    return corners;
}

}  // namespace

TEST_CASE("patterns: a paving's results describe the cells that its ids outline") {
    for (const auto& paving : pavings) {
        const std::string inputs = paving.first + R"(, "gap": 0)";
        CAPTURE(inputs);
        const std::vector<Plane> cell = Sheet::of(inputs, "vec4(n.id, n.edge, n.centre)");
        const std::vector<Plane> more = Sheet::of(inputs, "vec3(n.local, n.random)");
        const Plane& id = cell[0];

        std::map<float, std::vector<int>> members;
        for (int i = 0; i < Sheet::texels; ++i) members[id[i]].push_back(i);
        CHECK(std::ssize(members) == paving.second);
        CHECK(std::set(more[2].begin(), more[2].end()).size() == members.size());
        for (const Plane& local : std::span(more).first(2)) {
            CHECK(std::ranges::min(local) >= 0);
            CHECK(std::ranges::max(local) <= 1);
        }

        for (const auto& [number, texels] : members) {
            CHECK(number == std::floor(number));
            const auto centre_at = [&](int i) { return Point(cell[2][i], cell[3][i]); };
            Point moment = 0;
            double drift = 0;
            for (const int i : texels) {
                moment += Sheet::position(i) - centre_at(i);
                drift =
                    std::max(drift, std::abs(Sheet::shortest(centre_at(i) - centre_at(texels[0]))));
            }
            CHECK(drift < 1e-5);
            if (inputs.starts_with(R"("cells")")) continue;
            CHECK(std::abs(moment) / std::ssize(texels) < 0.75 * Sheet::step);
        }

        for (int i = 0; i < Sheet::texels; i += 61) {
            double nearest = 1;
            for (int j = 0; j < Sheet::texels; ++j) {
                if (id[j] == id[i]) continue;
                nearest = std::min(
                    nearest, std::norm(Sheet::shortest(Sheet::position(j) - Sheet::position(i))));
            }
            CHECK(cell[1][i] < std::sqrt(nearest) + 1e-6);
            CHECK(cell[1][i] > std::sqrt(nearest) - 1.5 * Sheet::step);
        }
    }
}

TEST_CASE("patterns: they repeat with the tile, and far chunks meet") {
    std::vector<std::string> patterns = {R"("checker")", R"("stripes", "angle": -30)",
                                         R"("weave", "style": "satin")", R"("gradient")"};
    for (const auto& paving : pavings) patterns.push_back(paving.first);
    for (const std::string& inputs : patterns) {
        CAPTURE(inputs);
        const std::string value = "vec3(n.id, n.random, n.edge)";
        const std::vector<Plane> home = Sheet::of(inputs, value);
        const std::vector<Plane> away =
            Sheet::of(inputs + R"j(, "at": "p + extent * vec2(-2, 3)")j", value);
        CHECK(home[0] == away[0]);
        CHECK(home[1] == away[1]);
        CHECK(largest_difference(home[2], away[2]) < 1e-5);

        const auto row_from = [&](const char* origin) {
            return evaluate(
                preset_of(fmt::format(R"("size": [64, 1], "origin": [{}, -1e9])", origin),
                          node(inputs), value));
        };
        const std::vector<Plane> first = row_from("1000000000.013");
        const std::vector<Plane> second = row_from("1000000000.513");
        for (int i = 0; i < 3; ++i) {
            CHECK(largest_difference(std::span(first[i]).last(32), std::span(second[i]).first(32)) <
                  1e-5);
        }
        CHECK(std::set(first[2].begin(), first[2].end()).size() > 1);
    }
}

TEST_CASE("patterns: bonds lay their bricks as masons do") {
    using Courses = std::vector<std::vector<int>>;
    const auto courses = [](const std::string& inputs, int count) {
        const Plane id =
            evaluate(preset_of(R"("size": [36, 6], "extent": [3, 6])",
                               node(R"("bricks", "frequency": 1, )" + inputs), "n.id"))[0];
        Courses all(count);
        for (int row = 0; row < count; ++row) all[row] = runs(std::span(id).subspan(row * 36, 36));
        return all;
    };
    const std::vector whole = {12, 12, 12};
    const std::vector halved = {6, 12, 12, 6};
    const std::vector headers = {3, 6, 6, 6, 6, 6, 3};
    CHECK(courses(R"("bond": "stack")", 2) == Courses{whole, whole});
    CHECK(courses(R"("bond": "running")", 3) == Courses{whole, halved, whole});
    CHECK(courses(R"("steps": 3)", 3) == Courses{whole, {8, 12, 12, 4}, {4, 12, 12, 8}});
    CHECK(courses(R"("bond": "english")", 3) == Courses{whole, headers, whole});
    CHECK(courses(R"("bond": "common")", 6) ==
          Courses{whole, halved, whole, halved, whole, headers});
    // Each header lies on the middle of a stretcher.
    CHECK(courses(R"j("bond": "flemish", "at": "p + vec2(0.875, 0)")j", 2) ==
          Courses{{6, 12, 6, 12}, {9, 6, 12, 6, 3}});
}

TEST_CASE("patterns: gap, round and bevel are lengths") {
    const std::string tile = R"("tiles", "frequency": 1, "gap": 0.2, "round": 0.2, "bevel": 0.1, )";
    const std::string value = "vec2(n, n.edge)";
    check_value(tile + R"("at": [0.05, 0.5])", {0, -0.05F}, 1e-6, value);
    check_value(tile + R"("at": [0.5, 0.875])", {0.25F, 0.025F}, 1e-6, value);
    check_value(tile + R"("at": [0.21, 0.18])", {0.5F, 0.05F}, 1e-6, value);  // 3, 4, 5.
    check_value(tile + R"("at": [0.5, 0.5])", {1, 0.4F}, 1e-6, value);
}

TEST_CASE("patterns: cells are the Voronoi regions of their centres") {
    const std::vector<Plane> cell =
        Sheet::of(R"("cells", "frequency": 12, "gap": 0)", "vec4(n.id, n.edge, n.centre)");
    std::map<float, Point> sites;
    for (int i = 0; i < Sheet::texels; ++i) sites[cell[0][i]] = {cell[2][i], cell[3][i]};
    double worst = 0;
    for (int i = 0; i < Sheet::texels; i += 3) {
        const Point own = Sheet::shortest(sites[cell[0][i]] - Sheet::position(i));
        double edge = 1;
        for (const auto& [id, site] : sites) {
            if (id == cell[0][i]) continue;
            const Point other = Sheet::shortest(site - Sheet::position(i));
            edge =
                std::min(edge, (std::norm(other) - std::norm(own)) / (2 * std::abs(other - own)));
        }
        worst = std::max({worst, std::abs(edge - cell[1][i]), -edge});
    }
    CHECK(worst < 1e-5);
}

TEST_CASE("patterns: a weave follows its draft, and its threads are round") {
    const auto draft = [](const std::string& style) {
        const Plane warp = evaluate(
            preset_of(R"("size": [5, 3], "extent": [5, 3])",
                      node(R"("weave", "frequency": 1, "style": ")" + style + '"'), "n.warp"))[0];
        std::string rows;
        for (int i = 0; i < 15; ++i)
            rows += std::string(warp[i] == 1 ? "|" : "-") + (i % 5 == 4 ? " " : "");
        return rows;
    };
    CHECK(draft("plain") == "|-|-| -|-|- |-|-| ");
    CHECK(draft("basket") == "||--| ||--| --||- ");
    CHECK(draft("twill") == "||--| |--|| --||- ");
    CHECK(draft("denim") == "|||-| ||-|| |-||| ");
    CHECK(draft("satin") == "||-|| ||||- |-||| ");

    const std::string plain = R"("weave", "frequency": 1, "width": 0.5, "at": )";
    const std::string value = "vec3(n, n.height, n.edge)";
    check_value(plain + "[0.5, 0.5]", {1, 1, 0.25F}, 1e-6, value);
    check_value(plain + "[0.65, 0.5]", {1, 0.8F, 0.1F}, 1e-6, value);
    check_value(plain + "[0.5, 1]", {1, 0.7F, 0.25F}, 1e-6, value);
    check_value(plain + "[0.9, 0.95]", {0, 0, -0.15F}, 1e-6, value);
}

TEST_CASE("patterns: checker, stripes and gradients") {
    const auto small = [](const std::string& inputs) {
        return evaluate(preset_of(R"("size": [4, 2], "tile": true)", node(inputs)))[0];
    };
    CHECK(small(R"("checker", "frequency": 3.4)") == Plane{0, 1, 0, 1, 1, 0, 1, 0});
    CHECK(small(R"("stripes", "frequency": 1)") == Plane{0, 1, 1, 0, 0, 1, 1, 0});
    CHECK(small(R"("gradient")") == Plane{0.125, 0.375, 0.625, 0.875, 0.125, 0.375, 0.625, 0.875});
    // The wave is (3, 4), so the phase here is 2.4, and stripes are 0.2 apart.
    check_value(R"("stripes", "frequency": 5, "angle": 53.130102, "at": [0.4, 0.3])",
                {2, 0.4F, 0.03F, 0.412F}, 1e-5, "vec4(n.id, n.local, n.edge, n.centre.x)");
    for (const auto& [shape, level] : std::map<std::string, float>{{"linear", 0.65F},
                                                                   {"reflected", 0.7F},
                                                                   {"radial", 0.5F},
                                                                   {"square", 0.6F},
                                                                   {"conical", 0.397584F}}) {
        check_value(R"("gradient", "at": [0.65, 0.7], "shape": ")" + shape + '"', {level});
    }
    check_value(R"("gradient", "at": [0.65, 0.7], "angle": 90)", {0.7F});
}

TEST_CASE("shapes: the distance is that to the outline") {
    const auto check_shape = [](const std::string& inputs, const auto& expected) {
        CAPTURE(inputs);
        const std::vector<Plane> shape = Sheet::of(R"("shape", "centre": [0.1, 0.2], )" + inputs,
                                                   "vec2(n.distance, n == (n.distance <= 0))");
        double worst = 0;
        for (int i = 0; i < Sheet::texels; ++i) {
            const Point p = Sheet::shortest(Sheet::position(i) - Point(0.1, 0.2));
            worst = std::max(worst, std::abs(shape[0][i] - expected(p)));
        }
        CHECK(worst < 1e-5);
        CHECK(mean(shape[1]) == 1);
    };
    const auto outline = [](const std::vector<Point>& corners, double growth = 0) {
        return [=](Point p) { return distance_to_outline(p, corners) - growth; };
    };
    check_shape(R"("outline": 0.1)", [](Point p) { return std::abs(std::abs(p) - 0.2) - 0.05; });
    check_shape(R"("kind": "box", "radius": [0.3, 0.2], "round": 0.1)",
                outline({{0.2, 0.1}, {-0.2, 0.1}, {-0.2, -0.1}, {0.2, -0.1}}, 0.1));
    check_shape(R"("kind": "capsule", "radius": [0.25, 0.05], "rotate": 36.869898)",
                outline({{0.16, 0.12}, {-0.16, -0.12}}, 0.05));
    check_shape(R"("kind": "polygon")", outline(corners_at(5, {0.25})));
    check_shape(R"("kind": "polygon", "sides": 3, "round": 0.05)",
                outline(corners_at(3, {0.15}), 0.05));
    check_shape(R"("kind": "star", "sides": 7, "inner": 0.4)",
                outline(corners_at(14, {0.25, 0.1})));
}

TEST_CASE("shapes: polar and mirror read where they say") {
    const auto check_reads = [](const std::string& inputs, const std::string& from,
                                const Plane& to) {
        check_value(inputs + R"(, "in": "p")", to, 1e-5, "n(vec2(" + from + "))");
    };
    check_reads(R"("polar")", "0.7, 0.5", {0.25F, 0.4F});
    check_reads(R"("polar", "repeat": 3, "radius": 0.25)", "0.3, 0.5", {0.25F, 0.8F});
    check_reads(R"("polar", "inverse": true)", "0.25, 0.4", {0.7F, 0.5F});
    check_reads(R"("mirror")", "0.1, 0.8", {0.9F, 0.8F});
    check_reads(R"("mirror", "angle": 90, "centre": 0.4)", "0.1, 0.2", {0.1F, 0.6F});
    check_reads(R"("mirror", "lines": 2)", "0.1, 0.8", {0.9F, 0.2F});
    check_reads(R"("mirror", "lines": 4)", "0.1, 0.8", {0.8F, 0.1F});
}

TEST_CASE("colour: hsl, curves and ramps match other implementations") {
    // From the colorsys module of Python.
    check_value(R"("hsl", "in": "#c86432", "hue": 100, "saturation": 0.5, "lightness": 0)",
                {0.343137F, 0.637255F, 0.343137F}, 1e-5, "to_srgb(n)");
    check_value(R"("hsl", "in": "#2050a0", "hue": -70, "saturation": 1.2, "lightness": 0.3)",
                {0.214353F, 0.912706F, 0.534431F}, 1e-5, "to_srgb(n)");
    check_value(R"("hsl", "in": "#80f0a0", "hue": 20, "saturation": 1, "lightness": -0.4)",
                {0.091466F, 0.774416F, 0.514245F}, 1e-5, "to_srgb(n)");
    check_value(R"("hsl", "in": "#808080", "hue": 50, "saturation": 2, "lightness": 0)",
                {0.501961F, 0.501961F, 0.501961F}, 1e-5, "to_srgb(n)");
    check_value(R"("hsl", "in": "#f003", "hue": 120)", {0, 1, 0, 0.2F});

    // From SciPy's PchipInterpolator, which differs only between the outer pairs of points.
    const std::string curve =
        R"("curves", "points": [[0, 0], [0.1, 0.3], [0.3, 0.4], [0.7, 0.9], [0.8, 0.2], [1, 0.1]], )";
    check_value(curve + R"("in": [0.15, 0.4, 0.65, 0.77])",
                {0.335418F, 0.516477F, 0.882244F, 0.366382F});
    check_value(curve + R"("in": [-1, 0.3, 2])", {0, 0.4F, 0.1F});
    check_value(R"("curves", "in": 0.25, "points": [[0, 0], [1, [1, 2]]])", {0.25F, 0.5F});

    // Oklab's lightness is the cube root of a grey. Its red and blue meet in #8c53a2, as in CSS.
    const std::string ramp = R"("ramp", "in": 0.5, "stops": )";
    check_value(ramp + R"([[0, "#000"], [1, "#fff0"]], "space": "oklab")",
                {0.125F, 0.125F, 0.125F, 0.5F});
    check_value(ramp + R"([[0, "#f00"], [1, "#00f"]], "space": "oklab")", {0x8c, 0x53, 0xa2}, 0.6,
                "to_srgb(n) * 255");
    check_value(ramp + R"([[0, "#f00"], [1, "#00f"]], "space": "srgb")", {0.5F, 0, 0.5F}, 1e-5,
                "to_srgb(n)");
}

TEST_CASE("colour: the further blend modes") {
    const std::map<std::string, Plane> modes = {
        {"exclusion", {0.56F, 0.56F}},   {"divide", {1 / 3.0F, 2}},
        {"linear_burn", {-0.2F, 0.2F}},  {"linear_light", {0.4F, 0.6F}},
        {"vivid_light", {0.25F, 0.75F}}, {"pin_light", {0.2F, 0.8F}}};
    for (const auto& [mode, expected] : modes) {
        check_value(R"("blend", "base": [0.2, 0.8], "layer": [0.6, 0.4], "mode": ")" + mode + '"',
                    expected);
    }
    check_value(R"("blend", "base": [0.2, 0.8], "layer": [0.9, 0.1], "mode": "pin_light")",
                {0.8F, 0.2F});
    const std::string pair =
        R"j("blend", "base": "color(0.1, 0.2, 0.4)", "layer": "color(0.9, 0.5, 0.1)", "mode": )j";
    // The W3C's steps, with the luminance of linear sRGB.
    check_value(pair + R"("hue")", {0.322120F, 0.172120F, 0.022120F});
    check_value(pair + R"("saturation")", {0.000000F, 0.207319F, 0.621958F});
    check_value(pair + R"("color")", {0.338793F, 0.169397F, 0.000000F});
    check_value(pair + R"("luminosity")", {0.462980F, 0.562980F, 0.762980F});
}

TEST_CASE("colour: normal_blend adds the angles of two slopes") {
    const auto tilt = [](int degrees) {
        return fmt::format(
            R"j("vec3(0.6 * sin(radians({0})), 0.8 * sin(radians({0})), cos(radians({0}))) / 2 + 0.5")j",
            degrees);
    };
    const std::string blend = R"("normal_blend", "base": )" + tilt(20) + R"(, "layer": )";
    check_value(blend + tilt(10), {0.65F, 0.7F, 0.933013F});
    check_value(blend + tilt(-20), {0.5F, 0.5F, 1});
    check_value(blend + tilt(20) + R"(, "opacity": 0.5)", {0.65F, 0.7F, 0.933013F});
}

TEST_CASE("patterns: inputs that would do nothing, or are of the wrong type, are refused") {
    const std::map<std::string, std::string> refusals = {
        {R"("tiles", "at": "p.x")", "'at' must be a vector, not a float"},
        {R"("bricks", "bond": "stack", "steps": 3)", "'steps' is for the bond 'running'"},
        {R"("bricks", "bond": "basket", "jitter": 1)", "the bond 'basket' has no 'jitter'"},
        {R"("stripes", "frequency": [1, 2])", "stripes have one 'frequency'"},
        {R"("shape", "inner": 0.3)", "only a star has 'inner'"},
        {R"("shape", "round": 0.1)", "this shape has no corners to round"},
        {R"("shape", "sides": 6)", "only a polygon or a star has 'sides'"},
        {R"("hsl", "in": 0.5)", "'in' must be a colour, not a float"},
        {R"("curves", "in": 0, "points": [[0, 0], [0, 1]])", "two points of a curve have the same"},
        {R"("ramp", "in": 0, "stops": [[0, 1]], "space": "oklab")", "every stop must be a colour"},
        {R"("blend", "base": 0, "layer": 1, "mode": "hue")", "this mode needs a colour"},
        {R"("normal_blend", "base": "#88f", "layer": 1)", "a normal map is a vec3, not a color"},
    };
    for (const auto& refusal : refusals) {
        const std::string printed = diagnostics_of(preset_of("", node(refusal.first)));
        CAPTURE(printed);
        CHECK(printed.find(refusal.second) != std::string::npos);
    }
}
