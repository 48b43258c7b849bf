// Filters against brute force, and what they promise about tiles, chunks and sizes.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <set>

#include "tests/support/evaluate.h"

using namespace texkiln;
using namespace texkiln::test;

namespace {

constexpr std::string_view inputs = R"j(
    "grain": {"type": "white"}, "soft": {"type": "perlin", "frequency": 3, "octaves": 2},
    "blobs": {"type": "perlin", "frequency": 7, "seed": 1}, "specks": "grain > 0.99")j";

/// All slices of a tiling picture, which wraps when it is read.
struct Picture {
    std::array<int, 3> size;
    std::vector<Plane> channels;

    Picture(std::array<int, 3> sides, const std::string& node, const std::string& value = "n",
            const std::string& settings = "")
        : size(sides) {
        const Compiled compiled = compile_text(preset_of(
            fmt::format(R"("tile": true, "size": [{}]{})",
                        fmt::join(std::span(size).first(size[2] > 1 ? 3 : 2), ", "), settings),
            fmt::format(R"({}, "n": {})", inputs, node), value));
        channels.resize(compiled.program.results.size());
        for (int slice = 0; slice < size[2]; ++slice) {
            const std::vector<Plane> layer = compiled.evaluate(compiled.moment(0, slice));
            for (std::size_t c = 0; c < layer.size(); ++c) {
                channels[c].insert(channels[c].end(), layer[c].begin(), layer[c].end());
            }
        }
    }

    int index(int x, int y, int z = 0) const {
        const auto wrap = [&](int i, int axis) {
            return (i % size[axis] + size[axis]) % size[axis];
        };
        return (wrap(z, 2) * size[1] + wrap(y, 1)) * size[0] + wrap(x, 0);
    }
    float operator()(int x, int y, int z = 0) const { return channels[0][index(x, y, z)]; }

    double between(double x, double y) const {
        const auto left = static_cast<int>(std::floor(x));
        const auto top = static_cast<int>(std::floor(y));
        const auto along = [&](int row) {
            return std::lerp((*this)(left, row), (*this)(left + 1, row), x - left);
        };
        return std::lerp(along(top), along(top + 1), y - top);
    }

    template <class Formula>
    Plane each(Formula formula) const {
        Plane result(channels[0].size());
        for (int i = 0; i < std::ssize(result); ++i) {
            result[i] = static_cast<float>(
                formula(i % size[0], i / size[0] % size[1], i / size[0] / size[1]));
        }
        return result;
    }

    /// Calls `visit(value, dx, dy, dz)` for every texel, by the shortest way round.
    template <class Visit>
    void around(int x, int y, int z, Visit visit) const {
        for (int i = 0; i < std::ssize(channels[0]); ++i) {
            const int dx = i % size[0] - size[0] / 2;
            const int dy = i / size[0] % size[1] - size[1] / 2;
            const int dz = i / size[0] / size[1] - size[2] / 2;
            visit((*this)(x + dx, y + dy, z + dz), dx, dy, dz);
        }
    }
};

Picture gaussian(Picture picture, double sigma_px) {
    const auto reach = static_cast<int>(std::ceil(6 * sigma_px));
    for (int axis = 0; axis < 3; ++axis) {
        picture.channels[0] = picture.each([&](int x, int y, int z) {
            double sum = 0;
            double total = 0;
            for (int d = -reach; d <= reach; ++d) {
                const double weight = std::exp(-d * d / (2 * sigma_px * sigma_px));
                sum += weight * picture(x + (axis == 0 ? d : 0), y + (axis == 1 ? d : 0),
                                        z + (axis == 2 ? d : 0));
                total += weight;
            }
            return sum / total;
        });
    }
    return picture;
}

/// Every filter that has a reach, of the input "x".
const std::vector<std::string> local_filters = {
    R"({"type": "blur", "in": "x", "sigma": 0.05})",
    R"({"type": "sharpen", "in": "x", "sigma": 0.03})",
    R"({"type": "directional_blur", "in": "x", "length": 0.3, "angle": 25})",
    R"({"type": "slope_blur", "in": "x", "slope": "x", "length": 0.08})",
    R"({"type": "distance", "in": "x", "threshold": 0.6})",
    R"({"type": "bevel", "in": "x", "width": 0.15})",
    R"({"type": "dilate", "in": "x", "radius": 0.07})",
    R"({"type": "erode", "in": "x", "radius": 0.07})",
    R"({"type": "occlusion", "in": "x", "radius": 0.3, "height": 0.1})",
    R"({"type": "curvature", "in": "x", "radius": 0.03, "height": 0.1})",
    R"({"type": "warp", "in": "wide", "by": "wide", "amount": 0.4, "angle": 30},
       "wide": {"type": "blur", "in": "x", "sigma": 0.03})",
    R"({"type": "normal", "in": "wide"}, "wide": {"type": "blur", "in": "x", "sigma": 0.03})",
};

}  // namespace

TEST_CASE("blur is a Gaussian, from under a texel to wider than the picture") {
    for (const std::array size : {std::array{53, 38, 1}, std::array{19, 17, 11}}) {
        for (const std::string in : {"grain", "step(0.5, blobs)", "specks"}) {
            for (const double sigma_px : {0.25, 0.6, 1.5, 6.0, 20.0, 70.0}) {
                CAPTURE(in);
                CAPTURE(sigma_px);
                const Picture blurred(
                    size, fmt::format(R"({{"type": "blur", "in": "{}", "sigma": {}}})", in,
                                      sigma_px / size[0]));
                const Picture expected = gaussian(Picture(size, "0", in), sigma_px);
                CHECK(largest_difference(blurred.channels[0], expected.channels[0]) < 0.001);
                CHECK(std::ranges::min(blurred.channels[0]) >= 0);
            }
        }
    }
}

TEST_CASE("a blur thousands of texels wide still scales a wave as a Gaussian does") {
    const Picture wave({16384, 1, 1},
                       R"j({"type": "blur", "in": "sin(tau * p.x)", "sigma": 0.15})j");
    const double gain = std::exp(-2 * std::pow(std::numbers::pi * 0.15, 2));
    const Plane expected = wave.each(
        [&](int x, int, int) { return gain * std::sin(2 * std::numbers::pi * (x + 0.5) / 16384); });
    CHECK(largest_difference(wave.channels[0], expected) < 0.001);
}

TEST_CASE("distance is exact, and dilate and erode take a disc") {
    for (const std::array size : {std::array{32, 23, 1}, std::array{16, 9, 7}}) {
        for (const std::string in : {"specks", "blobs - 0.1", "0"}) {
            CAPTURE(in);
            const Picture given(size, "0", in);
            for (const float limit : {0.1F, 2.0F}) {
                const Plane nearest = given.each([&](int x, int y, int z) {
                    float least = limit;
                    given.around(x, y, z, [&](float value, int dx, int dy, int dz) {
                        const auto squared = static_cast<float>(dx * dx + dy * dy + dz * dz);
                        if (value > 0.5)
                            least =
                                std::min(least, std::sqrt(squared) / static_cast<float>(size[0]));
                    });
                    return least;
                });
                CHECK(same_bits(
                    Picture(size, fmt::format(R"({{"type": "distance", "in": "{}", "limit": {}}})",
                                              in, limit))
                        .channels[0],
                    nearest));
            }
            for (const double radius_px : {0.5, 2.0, 5.0, 40.0}) {
                for (const float sign : {1.0F, -1.0F}) {
                    const Plane extreme = given.each([&](int x, int y, int z) {
                        float most = -1e9F;
                        given.around(x, y, z, [&](float value, int dx, int dy, int dz) {
                            if (dx * dx + dy * dy + dz * dz <= radius_px * radius_px)
                                most = std::max(most, sign * value);
                        });
                        return sign * most;
                    });
                    const Picture actual(
                        size, fmt::format(R"({{"type": "{}", "in": "{}", "radius": {}}})",
                                          sign > 0 ? "dilate" : "erode", in, radius_px / size[0]));
                    CHECK(largest_difference(actual.channels[0], extreme) == 0);
                }
            }
        }
    }
}

TEST_CASE("distance counts in units of p where texels are not square") {
    const Picture mask({32, 16, 1}, "0", "specks");
    const Picture actual({32, 16, 1}, R"({"type": "distance", "in": "specks", "limit": 9})", "n",
                         R"(, "extent": [1, 1.3])");
    const Plane nearest = mask.each([&](int x, int y, int z) {
        double least = 9;
        mask.around(x, y, z, [&](float value, int dx, int dy, int) {
            if (value > 0.5) least = std::min(least, std::hypot(dx / 32.0, dy * 1.3 / 16));
        });
        return least;
    });
    CHECK(largest_difference(actual.channels[0], nearest) < 1e-6);
}

TEST_CASE("directional and slope blurs are the means along their lines") {
    const std::array size = {128, 128, 1};
    const Picture soft(size, "0", "soft");
    const Plane streaked = soft.each([&](int x, int y, int) {
        double sum = 0;
        for (int i = 0; i < 100; ++i) {
            const double along = ((i + 0.5) / 100 - 0.5) * 0.3 * 128;
            sum += soft.between(x + along * std::sqrt(0.75), y + along * 0.5);
        }
        return sum / 100;
    });
    CHECK(largest_difference(
              Picture(size,
                      R"({"type": "directional_blur", "in": "soft", "length": 0.3, "angle": 30})")
                  .channels[0],
              streaked) < 0.004);

    const Picture blobs(size, "0", "blobs");
    const Plane worn = soft.each([&](int x, int y, int) {
        const double dx = (soft(x + 1, y) - soft(x - 1, y)) * 64;
        const double dy = (soft(x, y + 1) - soft(x, y - 1)) * 64;
        const double step = 0.05 * 128 / 5 / std::max(std::hypot(dx, dy), 1.0);
        double least = 1;
        for (int i = 0; i <= 5; ++i)
            least = std::min(least, blobs.between(x + dx * step * i, y + dy * step * i));
        return least;
    });
    CHECK(
        largest_difference(
            Picture(
                size,
                R"({"type": "slope_blur", "in": "blobs", "slope": "soft", "length": 0.05, "steep": 1, "steps": 5, "mode": "min"})")
                .channels[0],
            worn) < 1e-4);
}

TEST_CASE("sharpen, curvature and occlusion follow from blurs as the reference says") {
    const std::array size = {72, 60, 1};
    const Picture h(size, "0", "blobs");
    const std::array blurs = {gaussian(h, 9), gaussian(h, 3), gaussian(h, 1)};
    const auto rise = [&](int blur, int x, int y) { return blurs[blur](x, y) - h(x, y); };
    const auto check = [&](const std::string& node, auto formula) {
        CAPTURE(node);
        CHECK(largest_difference(Picture(size, node).channels[0], h.each(formula)) < 0.004);
    };
    check(R"({"type": "sharpen", "in": "blobs", "sigma": "3 / 72", "amount": 2})",
          [&](int x, int y, int) { return h(x, y) - 2 * rise(1, x, y); });
    check(R"({"type": "curvature", "in": "blobs", "radius": "3 / 72", "height": 0.1})",
          [&](int x, int y, int) {
              return 0.5 + std::sin(std::atan(-0.2 * rise(1, x, y) * 24)) / 2;
          });
    check(R"({"type": "occlusion", "in": "blobs", "radius": 0.25, "height": 0.05})",
          [&](int x, int y, int) {
              double open = 1;
              for (int i = 0; i < 3; ++i) {
                  open *=
                      1 -
                      std::sin(std::atan(std::max(0.1 * rise(i, x, y) * 8 * std::pow(3, i), 0.0))) /
                          2;
              }
              return open;
          });
}

TEST_CASE("a bevel of a disc is a cone with a flat top") {
    const Picture cone(
        {200, 200, 1},
        R"j({"type": "bevel", "in": "length(p - 0.5) < 0.4", "width": 0.2, "smoothing": 0})j");
    const Plane expected = cone.each([](int x, int y, int) {
        return std::clamp((0.4 - std::hypot(x - 99.5, y - 99.5) / 200) / 0.2, 0.0, 1.0);
    });
    CHECK(largest_difference(cone.channels[0], expected) < 0.5 / 40 + 1e-4);  // Half a texel.
}

TEST_CASE("flood fill finds the islands that a search does, across the borders too") {
    for (const std::array size : {std::array{61, 47, 1}, std::array{14, 12, 9}}) {
        const std::string in = size[2] > 1 ? "grain > 0.8" : "blobs > 0.6 || grain > 0.9";
        const Picture land(size, "0", in);
        const Picture found(size, fmt::format(R"({{"type": "flood_fill", "in": "{}"}})", in),
                            "vec4(n.id, n.local.x, n.size.y, n)");
        std::set<int> seen;
        std::set<float> ids;
        bool right = true;
        land.each([&](int x, int y, int z) {
            const int start = land.index(x, y, z);
            if (land(x, y, z) == 0)
                right = right && found(x, y, z) == 0 && found.channels[3][start] == 0;
            if (land(x, y, z) == 0 || !seen.insert(start).second) return 0;
            std::vector<std::array<int, 3>> island = {{x, y, z}};
            for (std::size_t i = 0; i < island.size(); ++i) {
                for (int side = 0; side < 6; ++side) {
                    std::array<int, 3> next = island[i];
                    next[side / 2] += side % 2 * 2 - 1;
                    const int at = land.index(next[0], next[1], next[2]);
                    if (land.channels[0][at] != 0 && seen.insert(at).second) island.push_back(next);
                }
            }
            const auto [left, right_end] =
                std::ranges::minmax(island, {}, [](const auto& t) { return t[0]; });
            const auto [top, bottom] =
                std::ranges::minmax(island, {}, [](const auto& t) { return t[1]; });
            right = right && ids.insert(found(x, y, z)).second;
            for (const auto& [u, v, w] : island) {
                const int at = land.index(u, v, w);
                right =
                    right && found.channels[0][at] == found(x, y, z) &&
                    found.channels[3][at] == found.channels[3][start] &&
                    std::abs(found.channels[1][at] -
                             (u - left[0] + 0.5) / (right_end[0] - left[0] + 1)) < 1e-6 &&
                    std::abs(found.channels[2][at] - (bottom[1] - top[1] + 1.0) / size[0]) < 1e-6;
            }
            return 0;
        });
        CHECK(right);
        CHECK(ids.size() > 50);
    }
}

TEST_CASE("islands end at the border without tile, and keep their values at another size") {
    const auto ends = evaluate(
        preset_of(R"("size": [8, 1])",
                  R"j("n": {"type": "flood_fill", "in": "abs(p.x - 0.5) > 0.25"})j", "n.id"))[0];
    CHECK(ends[0] == ends[1]);
    CHECK(ends[0] != ends[7]);

    const std::string node =
        R"({"type": "flood_fill", "in": "walls", "threshold": 0.06}, "walls": {"type": "worley", "feature": "edge"})";
    const Picture small({256, 256, 1}, node);
    const Picture large({768, 768, 1}, node);
    CHECK(mean(small.each([&](int x, int y, int) {
              return small(x, y) == large(3 * x + 1, 3 * y + 1);
          })) > 0.9);
}

TEST_CASE("normalize spans the whole volume and animation, and no single frame") {
    const Compiled compiled = compile_text(
        preset_of(R"("size": [4, 3, 2], "frames": 5)",
                  R"j("n": {"type": "normalize", "in": "3 + pixel.x + 4 * pixel.z + 8 * frame"},
            "twice": {"type": "normalize", "in": "2 * n + 1"}, "flat": {"type": "normalize", "in": 7})j",
                  "vec3(n, twice, flat)"));
    for (int layer = 0; layer < 10; ++layer) {
        const std::vector<Plane> planes = compiled.evaluate(compiled.moment(layer / 2, layer % 2));
        for (int x = 0; x < 4; ++x) {
            CHECK(planes[0][x] == doctest::Approx((x + 4 * layer) / 39.0));
            CHECK(planes[1][x] == doctest::Approx((x + 4 * layer) / 39.0));
            CHECK(planes[2][x] == 0.5);
        }
    }
}

TEST_CASE("filters commute with a cyclic shift") {
    std::vector<std::string> nodes = local_filters;
    nodes.emplace_back(R"({"type": "normalize", "in": "x"})");
    nodes.emplace_back(
        R"("f.local.x + f.size.y", "f": {"type": "flood_fill", "in": "x", "threshold": 0.65})");
    for (const std::string& node : nodes) {
        CAPTURE(node);
        const Picture plain({64, 48, 1}, node + R"(, "x": "blobs")");
        const Picture moved({64, 48, 1}, node + R"j(, "x": "blobs(p + vec2(23, 7) / 64)")j");
        CHECK(deviation(plain.channels[0]) > 0.005);
        CHECK(largest_difference(moved.channels[0], plain.each([&](int x, int y, int) {
                  return plain(x + 23, y + 7);
              })) < 2e-5);
    }
}

TEST_CASE("chunks of a filtered field are parts of one picture, far from the origin too") {
    for (const std::string& node : local_filters) {
        CAPTURE(node);
        const auto render = [&](std::string_view settings) {
            return evaluate(
                preset_of(settings, fmt::format(R"({}, "x": "blobs", "n": {})", inputs, node)))[0];
        };
        const Plane whole = render(R"("size": 128, "extent": 2, "origin": [999999, -1])");
        const Plane chunk = render(R"("size": 64, "origin": [1000000, -1])");
        Plane quarter;
        for (int i = 0; i < 64 * 64; ++i) quarter.push_back(whole[i / 64 * 128 + 64 + i % 64]);
        CHECK(largest_difference(chunk, quarter) < 0.001);
    }
}

TEST_CASE("filters look the same at three times the size") {
    for (const std::string& node : local_filters) {
        CAPTURE(node);
        const Picture small({128, 128, 1}, node + R"(, "x": "soft")");
        const Picture large({384, 384, 1}, node + R"(, "x": "soft")");
        const Plane apart = small.each(
            [&](int x, int y, int) { return std::abs(small(x, y) - large(3 * x + 1, 3 * y + 1)); });
        CHECK(mean(apart) < 0.05 * deviation(small.channels[0]));
    }
}

TEST_CASE("an output has the same bits alone as beside others that share its planes") {
    const std::string nodes = fmt::format(
        R"j({}, "h": "soft * blobs - 0.2", "a": {{"type": "blur", "in": "h"}}, "b": {{"type": "dilate", "in": "h"}})j",
        inputs);
    for (const std::string_view settings :
         {R"("size": [70, 33])", R"("size": [70, 33], "tile": true)"}) {
        CHECK(same_bits(evaluate(preset_of(settings, nodes, "h"))[0],
                        evaluate(preset_of(settings, nodes, "vec3(h, a, b)"))[0]));
    }
}

TEST_CASE("a filter that cannot be computed says why") {
    const std::string huge = diagnostics_of(
        preset_of(R"("size": 4096)", R"("n": {"type": "blur", "in": "p.x", "sigma": 5})"));
    CHECK(huge.find("this filter needs 188416x188416 texels at once") != std::string::npos);
    CHECK_THROWS_WITH(evaluate(preset_of(
                          R"("size": 8, "tile": true)",
                          R"j("bad": "sqrt(p.x - 0.5)", "n": {"type": "distance", "in": "bad"})j")),
                      "the node 'bad' is not a number at texel (0, 0)");
}

TEST_CASE("samples give the share of each texel that a shape covers, in linear light") {
    for (const int samples : {4, 16, 50}) {
        const std::string settings = fmt::format(R"("size": 4, "samples": {})", samples);
        const auto edges = evaluate(preset_of(settings, "", "vec2(p.x < 0.3125, p.y < 0.4375)"));
        CHECK(std::abs(edges[0][1] - 0.25) <= 0.5 / samples + 1e-6);
        CHECK(std::abs(edges[1][4] - 0.75) <= 0.5 / samples + 1e-6);
        CHECK(evaluate(preset_of(settings, "", "p.x < 0.125 ? #fff : #000"))[0][0] == 0.5);
        CHECK(evaluate(preset_of(settings, "", "pixel.x"))[0][3] == 3);
    }
}
