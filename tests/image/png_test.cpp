#include <doctest/doctest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <random>

#include "core/image/png/filter.h"
#include "core/image/png/huffman.h"
#include "tests/image/picture.h"
#include "tests/image/scratch_folder.h"

namespace texkiln::test {
namespace {

using namespace image;

/// Checks that libpng finds the same picture, and returns the file's size.
std::uint64_t round_trip(const Picture& picture, int band_rows = 32) {
    const ScratchFolder folder;
    const std::uint64_t size = write(folder / "a.png", picture, band_rows);
    CHECK(difference(decode(folder / "a.png"), picture) == 0);
    return size;
}

/// One grey row, whose filtered bytes are these.
Picture with_residuals(const std::vector<std::uint8_t>& residuals) {
    std::uint8_t level = 0;
    return paint(spec_for("png", static_cast<int>(residuals.size()), 1),
                 [&](int x, int, int) { return level += residuals[x]; });
}

std::uint8_t flat(int /*x*/, int /*y*/, int channel) {
    return 40 + channel;
}

std::uint8_t islands(int x, int y, int channel) {
    return smooth(x, y, 0) > 170 ? white_noise(x, y, channel) : 0;
}

/// Smooth but for rare spikes, most of which a sample of the bytes will miss.
std::uint8_t speckled(int x, int y, int channel) {
    return white_noise(x, y, 0) == 0 ? white_noise(y, x, channel) : smooth(x, y, channel);
}

TEST_CASE("PNG reads back for every kind of content, in bands of any height") {
    for (const Paint content : {smooth, white_noise, flat, islands, speckled}) {
        for (const Depth depth : {Depth::u8, Depth::u16}) {
            for (const int channels : {1, 3, 4}) {
                Picture picture = paint({&format_for("png"), depth, channels, 331, 70}, content);
                for (const int band_rows : {1, 32, 70}) {
                    CAPTURE(picture.spec.pixel_bytes());
                    CAPTURE(band_rows);
                    picture.spec.compression = Compression::fast;
                    const std::uint64_t fast = round_trip(picture, band_rows);
                    picture.spec.compression = Compression::small;
                    CHECK(round_trip(picture, band_rows) <= fast);
                }
            }
        }
    }
}

TEST_CASE("PNG rows may end anywhere within a vector") {
    for (int width = 60; width <= 135; ++width) {
        CAPTURE(width);
        round_trip(paint(spec_for("png", width, 3), speckled));
    }
}

TEST_CASE("the Paeth filter follows the specification for all neighbours") {
    // Pixels of 256 bytes put every value of the corner beside each left and up.
    constexpr int n = 256;
    std::vector<std::uint8_t> rows(4 * n);
    Bytes filtered;
    int wrong = 0;
    for (int corner = 0; corner < n; ++corner) rows[corner] = corner;
    for (int both = 0; both < n * n; ++both) {
        const int left = both / n;
        const int up = both % n;
        std::fill_n(&rows[n], n, up);
        std::fill_n(&rows[2 * n], n, left);
        png::filter_rows(rows, 2 * n, n, filtered);
        for (int corner = 0; corner < n; ++corner) {
            const int estimate = left + up - corner;
            const int nearest = std::min({left, up, corner}, [&](int a, int b) {
                return std::abs(estimate - a) < std::abs(estimate - b);
            });
            wrong += filtered.data()[3 * n + 2 + corner] != static_cast<std::uint8_t>(-nearest);
        }
    }
    CHECK(wrong == 0);
}

TEST_CASE("runs of zeros of every length read back") {
    for (int run = 1; run <= 800; ++run) {
        CAPTURE(run);
        std::vector<std::uint8_t> residuals(2 * run + 1);
        residuals[run] = 9;
        round_trip(with_residuals(residuals));
    }
}

TEST_CASE("a code stays complete and within its limit, however skewed the weights") {
    std::mt19937 random(1);
    for (int trial = 0; trial < 500; ++trial) {
        const bool for_header = trial % 2 == 0;
        const unsigned longest = for_header ? 7 : png::longest_codeword;
        std::vector<std::uint32_t> weights(for_header ? 19 : png::alphabet_size);
        for (std::uint32_t& weight : weights) weight = (1U << random() % 23) / 2;
        weights[0] = weights[1] = 1;

        const png::Code code = png::build_code(weights, longest);
        double filled = 0;
        for (std::size_t symbol = 0; symbol < weights.size(); ++symbol) {
            const int length = code[symbol].length;
            REQUIRE(length <= longest);
            REQUIRE((length > 0) == (weights[symbol] > 0));
            if (length > 0) filled += std::ldexp(1.0, -length);
        }
        CHECK(filled == 1);
    }
}

TEST_CASE("the longest codewords read back, even side by side") {
    // Each residual is half as common as the last, so the tree is as deep as it can be.
    std::vector<std::uint8_t> residuals;
    for (unsigned i = 1; i < 1U << 19; ++i) residuals.push_back(std::countr_zero(i) - 4);
    for (int i = 0; i < 256; ++i) residuals.push_back(i);
    for (int i = 0; i < 256; ++i) residuals.push_back(-15 + i % 8);
    const double entropy_bytes = residuals.size() * 2 / 8.0;
    CHECK(round_trip(with_residuals(residuals)) < 1.1 * entropy_bytes);
}

TEST_CASE("a flat PNG is tiny") {
    const Picture picture = paint(spec_for("png", 1024, 1024), flat);
    CHECK(round_trip(picture) < picture.bytes.size() / 200);
}

TEST_CASE("white noise is stored, and hardly grows") {
    const Picture picture = paint(spec_for("png", 1024, 256), white_noise);
    CHECK(round_trip(picture, 128) < picture.bytes.size() + 256 + 150);
}

TEST_CASE("small compression finds what repeats") {
    Picture picture = paint(spec_for("png", 512, 64),
                            [](int x, int y, int) { return white_noise(x % 16, y, 0); });
    const std::uint64_t fast = round_trip(picture);
    picture.spec.compression = Compression::small;
    CHECK(round_trip(picture) < fast / 10);
}

TEST_CASE("a PNG is tagged sRGB if it holds colour, and not at all if it holds data") {
    const ScratchFolder folder;
    Picture picture = paint(spec_for("png", 8, 8), smooth);
    const auto type_of_second_chunk = [&] {
        write(folder / "a.png", picture);
        CHECK(difference(decode(folder / "a.png"), picture) == 0);
        return read_file(folder / "a.png").substr(37, 4);
    };
    CHECK(type_of_second_chunk() == "IDAT");
    picture.spec.color = true;
    CHECK(type_of_second_chunk() == "sRGB");
}

}  // namespace
}  // namespace texkiln::test
