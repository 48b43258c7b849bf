// Nodes that bring in other files.
#include <fmt/format.h>

#include <vector>

#include "core/image/reader.h"
#include "core/nodes/layer.h"
#include "core/nodes/node.h"
#include "core/nodes/picture_planes.h"

namespace texkiln::nodes {
namespace {

struct Image {
    static constexpr std::string_view name = "image";
    static constexpr std::string_view doc =
        "An image file, stretched over the extent. Beyond that it wraps if the preset tiles, and "
        "otherwise its border continues.";
    static constexpr bool is_filter = true;

    enum class Meaning { color, data };
    enum class Filter { area, linear, nearest };

    Text file;
    Meaning as = Meaning::color;
    Filter filter = Filter::area;

    void describe(Schema& s) {
        s.text("file", file, "A PNG, EXR, TIFF, JPEG or any other that OpenImageIO reads.");
        s.choice("as", as, {"color", "data"},
                 "A colour is sRGB in a file of integers, and linear in one of floats. Data is a "
                 "float or a vector of the channels as they are stored.");
        s.choice("filter", filter, {"area", "linear", "nearest"},
                 "`area` is `linear`, but first reduces a larger image to the output's size.");
    }

    void open(Opener& opener) {
        const std::filesystem::path path = opener.input(file);
        const image::PictureSize header =
            located(file.span, [&] { return image::picture_size(path); });
        for (const int length : {header.width, header.height}) {
            preset::size_range.check(length, "an image's side", file.span);
        }
        channels_ = std::min(header.channels, 4);
        const int encoded = as == Meaning::data || header.is_float ? 0 : channels_ < 3 ? 1 : 3;
        const auto decode = [where = file.span, reader = picture_reader(path, header, encoded)] {
            return located(where, reader);
        };
        picture_ = std::make_shared<const ir::Picture>(
            ir::Picture{{.size = {header.width, header.height, 1}}, !header.is_float, decode});
    }

    Value lower(Context& c, const Point& at) const {
        std::vector<int> planes(channels_);
        for (int i = 0; i < channels_; ++i) {
            planes[i] = c.builder().filter({.kind = ir::Filter::Kind::picture, .picture = picture_},
                                           ir::PlaneSource::no_input, i);
        }
        if (as == Meaning::color && channels_ < 3) planes.insert(planes.begin(), 2, int{planes[0]});
        Layer layer(c, planes, as == Meaning::color);

        const preset::Canvas& canvas = c.canvas();
        const ir::Box tile = c.builder().whole().grid.tile();
        std::array<int, 3> size = picture_->box.size;
        if (filter == Filter::area && (size[0] > tile.size[0] || size[1] > tile.size[1])) {
            layer = layer.filtered({ir::Filter::Kind::shrink});
            for (int axis = 0; axis < 2; ++axis) size[axis] = std::min(size[axis], tile.size[axis]);
        }
        return layer.at(Value::generate(2, [&](int axis) {
            // An image of the output's own size comes through untouched.
            if (c.is_own_texel(at) && size[axis] == tile.size[axis]) return at.texel[axis];
            const double span = canvas.corners && !canvas.tile ? size[axis] - 1 : size[axis];
            const Scalar texel = collapsed(at.uv[axis]) * span - canvas.inset();
            return filter == Filter::nearest ? floor(texel + 0.5) : texel;
        }));
    }

private:
    std::shared_ptr<const ir::Picture> picture_;
    int channels_ = 0;
};

struct Preset {
    static constexpr std::string_view name = "preset";
    static constexpr std::string_view doc =
        "Another preset as a node, whose results are that one's outputs. It takes its size, "
        "extent, tiling, time and seed from the preset that uses it.";

    Text from;
    Settings params;
    double seed = 0;

    void describe(Schema& s) {
        s.text("from", from, "A built-in name, or a file.");
        s.settings("params", params,
                   "Values for its params. Each may be a field, unless an input that must be "
                   "constant reads it.");
        s.constant("seed", seed, preset::seed_range, "Tells this use of it from others.");
    }

    void open(Opener& opener) { included_ = opener.include(from, params); }

    Results lower(Context& c, const Point& at) const {
        return c.sample_preset(included_, static_cast<std::uint32_t>(seed), at);
    }

private:
    int included_ = 0;
};

}  // namespace

std::vector<NodeType> file_nodes() {
    return {node_type<Image>(), node_type<Preset>()};
}

}  // namespace texkiln::nodes
