#include "core/analyze/preview_material.h"

#include <algorithm>
#include <numbers>

namespace texkiln::analyze {
namespace {

float saturate(float x) {
    return std::clamp(x, 0.0F, 1.0F);
}

/// The sphere's pole leans, so that rows in a material do not look flat.
Vec3 leaning(Vec3 v) {
    return {0.98F * v.x + 0.199F * v.y, 0.98F * v.y - 0.199F * v.x, v.z};
}

/// Grey paper that darkens towards the corners, with the sphere's shadow on it.
Vec3 backdrop(float x, float y) {
    const float glow = 0.022F + 0.05F / (1 + (x + 0.3F) * (x + 0.3F) + (y - 0.3F) * (y - 0.3F));
    const float from_foot = (x - 0.12F) * (x - 0.12F) / 0.4F + (y + 0.86F) * (y + 0.86F) / 0.012F;
    return glow * (1 - 0.85F * std::exp(-from_foot)) * Vec3{0.95F, 1, 1.1F};
}

}  // namespace

std::optional<Material> Material::of(std::span<const Map> maps, const compile::Graph& graph) {
    const auto named = [&](std::string_view name, int fewest_channels = 1) -> const Map* {
        const auto map = std::ranges::find(maps, name, &Map::output);
        return map != maps.end() && map->channels >= fewest_channels ? &*map : nullptr;
    };
    Material material;
    material.albedo_ = named("albedo");
    material.normal_ = named("normal", 3);
    if (!material.albedo_ && !material.normal_) return std::nullopt;
    material.roughness_ = named("roughness");
    material.metalness_ = named("metalness");
    material.height_ = named("height");
    material.occlusion_ = named("occlusion");
    material.orm_ = named("orm", 3);

    const compile::Param* convention = graph.param("convention");
    material.green_is_down_ = convention && convention->text == "directx";
    const preset::Canvas& canvas = graph.canvas;
    material.is_globe_ = !canvas.tile && canvas.size[0] == 2 * canvas.size[1];
    material.aspect_ = static_cast<float>(canvas.extent(0) / canvas.extent(1));
    material.map_radians_ = material.is_globe_ ? 2 * std::numbers::pi_v<float>
                                               : 2.1F * std::min(material.aspect_, 1.0F);
    // A planet's slopes are exaggerated, and would give it a lumpy outline.
    if (material.height_ && material.normal_ && !material.is_globe_) {
        const Map& heights = *material.height_;
        material.lowest_ = material.highest_ = heights.at(0, 0)[0];
        for (int i = 0; i < heights.width * heights.height; ++i) {
            const float height = heights.values[std::size_t{1} * i * heights.channels];
            material.lowest_ = std::min(material.lowest_, height);
            material.highest_ = std::max(material.highest_, height);
        }
        material.relief_ = material.measure_relief();
    }
    return material;
}

/// A height map has no scale of its own. This finds the one that best gives the normal map's
/// slopes.
float Material::measure_relief() const {
    const Map& map = *height_;
    double agreement = 0;
    double steepness = 1e-20;
    for (int y = 0; y < map.height; y += 3) {
        for (int x = 1; x + 1 < map.width; ++x) {
            const double rise = (map.at(x + 1, y)[0] - map.at(x - 1, y)[0]) * 0.5 * map.width;
            const Map::Texel normal = normal_->at(x, y);
            agreement += rise * (0.5 - normal[0]) / std::max(normal[2] - 0.5, 0.01);
            steepness += rise * rise;
        }
    }
    const double relief = agreement / steepness * (highest_ - lowest_);
    return relief > 0 ? static_cast<float>(std::min(relief, 0.2 / map_radians_)) : 0;
}

/// Mercator's projection keeps shapes, and the camera is too near to see its poles.
Material::Place Material::place_of(Vec3 out) const {
    const Vec3 v = leaning(out);
    const float sine = std::clamp(v.y, -0.9999F, 0.9999F);
    const float north = is_globe_ ? std::asin(sine) : 0.5F * std::log((1 + sine) / (1 - sine));
    return {0.5F + std::atan2(v.x, v.z) / map_radians_, 0.5F - north * aspect_ / map_radians_};
}

/// Below the highest point, in widths of the map.
float Material::depth_at(Place place) const {
    if (relief_ == 0) return 0;
    return relief_ * (highest_ - height_->level(place.u, place.v)) / (highest_ - lowest_);
}

/// Marches through the shell that holds the relief. Returns the direction from the centre.
std::optional<Vec3> Material::hit(Vec3 camera, Vec3 ray) const {
    const float nearest = -dot(camera, ray);
    const float miss_squared = dot(camera, camera) - nearest * nearest;
    if (miss_squared >= 1) return std::nullopt;
    const float inner = 1 - relief_ * map_radians_;
    const bool grazes = miss_squared >= inner * inner;
    const float start = nearest - std::sqrt(1 - miss_squared);
    const float end = grazes ? nearest + 0.3F * (nearest - start)
                             : nearest - std::sqrt(inner * inner - miss_squared);
    const auto clearance = [&](float along) {
        const Vec3 point = camera + along * ray;
        return std::sqrt(dot(point, point)) - 1 + depth_at(place_of(unit(point))) * map_radians_;
    };

    const float sideways = (end - start) * std::sqrt(miss_squared);
    const int steps = std::min(1 + static_cast<int>(sideways * 120), 32);
    const float stride = (end - start) / static_cast<float>(steps);
    float before = std::max(clearance(start), 1e-9F);
    for (int i = 1; i <= steps; ++i) {
        const float along = start + static_cast<float>(i) * stride;
        const float now = clearance(along);
        if (now <= 0) return unit(camera + (along - stride * now / (now - before)) * ray);
        before = now;
    }
    return grazes ? std::nullopt : std::optional(unit(camera + end * ray));
}

/// Walks over the height map towards the light, which is wide and so casts soft shadows.
float Material::key_share(Place place, const Frame& frame) const {
    const float depth = depth_at(place);
    if (depth < 3e-4F) return 1;
    const Vec3 key = key_direction();
    const float climb = dot(key, frame.out);
    const float reach = depth / std::max(climb, 0.2F);
    constexpr int steps = 6;
    float clearance = 1;
    for (int i = 1; i <= steps; ++i) {
        const float along = reach * static_cast<float>(i * i) / (steps * steps);
        const Place there = {place.u + along * dot(key, frame.east),
                             place.v - along * dot(key, frame.north) * aspect_};
        clearance = std::min(clearance, climb + (depth_at(there) - depth) / along);
    }
    return saturate(0.75F + clearance / 0.4F);
}

Vec3 Material::normal_at(Place place) const {
    if (!normal_) return {0, 0, 1};
    const Map::Texel n = normal_->sample(place.u, place.v);
    return {n[0] - 0.5F, green_is_down_ ? 0.5F - n[1] : n[1] - 0.5F, n[2] - 0.5F};
}

Vec3 Material::lit(Place place, const Frame& frame, Vec3 eye, Vec3 behind) const {
    const auto read = [&](const Map* map, Map::Texel otherwise) {
        return map ? map->sample(place.u, place.v) : otherwise;
    };
    const auto level = [&](const Map* map, float otherwise) {
        return saturate(map ? map->level(place.u, place.v) : otherwise);
    };
    const Map::Texel albedo = read(albedo_, {0.4F, 0.4F, 0.4F, 1});
    const Map::Texel orm = read(orm_, {1, 0.6F, 0, 1});
    const Vec3 n = normal_at(place);
    const Surface surface = {
        .normal = unit(n.x * frame.east + n.y * frame.north + n.z * frame.out),
        .albedo = {saturate(albedo[0]), saturate(albedo[1]), saturate(albedo[2])},
        .roughness = level(roughness_, orm[1]),
        .metalness = level(metalness_, orm[2]),
        .occlusion = level(occlusion_, orm[0]),
        .key_share = key_share(place, frame)};
    return mix(behind, tone_map(shade(surface, eye)), saturate(albedo[3]));
}

Vec3 Material::on_sphere(float x, float y) const {
    constexpr Vec3 camera = {0, 0, 4};
    constexpr float field_of_view = 0.288F;
    const Vec3 ray = unit(Vec3{x * field_of_view, (y - 0.02F) * field_of_view, -1});
    const std::optional<Vec3> out = hit(camera, ray);
    if (!out) return backdrop(x, y);
    const Vec3 pole = {leaning({1, 0, 0}).y, leaning({0, 1, 0}).y, 0};
    const Vec3 east = unit(cross(pole, *out));
    return lit(place_of(*out), {east, cross(*out, east), *out}, -1 * ray, backdrop(x, y));
}

Vec3 Material::on_plane(float u, float v) const {
    return lit({u, v}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 0, 1}, backdrop(0, 0));
}

}  // namespace texkiln::analyze
