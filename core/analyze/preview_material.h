// A preset's maps taken as a material, and lit on a sphere or a plane.
#pragma once

#include <optional>
#include <span>

#include "core/analyze/preview_maps.h"
#include "core/analyze/preview_studio.h"

namespace texkiln::analyze {

class Material {
public:
    /// Nothing unless there is an albedo or a normal map. The maps must outlive the material.
    static std::optional<Material> of(std::span<const Map> maps, const compile::Graph& graph);

    /// The tone-mapped colour at a point of a picture that runs from -1 to 1, with y up. A map
    /// twice as wide as it is high, which does not tile, goes once round like that of a globe.
    Vec3 on_sphere(float x, float y) const;

    /// Lying flat and seen from above, where one copy covers 0 to 1.
    Vec3 on_plane(float u, float v) const;

private:
    struct Place {
        float u, v;
    };
    /// Where the map's right, its top and its outside point.
    struct Frame {
        Vec3 east, north, out;
    };

    Place place_of(Vec3 out) const;
    float depth_at(Place place) const;
    float measure_relief() const;
    std::optional<Vec3> hit(Vec3 camera, Vec3 ray) const;
    float key_share(Place place, const Frame& frame) const;
    Vec3 normal_at(Place place) const;
    Vec3 lit(Place place, const Frame& frame, Vec3 eye, Vec3 behind) const;

    const Map* albedo_ = nullptr;
    const Map* normal_ = nullptr;
    const Map* roughness_ = nullptr;
    const Map* metalness_ = nullptr;
    const Map* height_ = nullptr;
    const Map* occlusion_ = nullptr;
    const Map* orm_ = nullptr;
    bool green_is_down_ = false;
    bool is_globe_ = false;
    float aspect_ = 1;       ///< The map's width over its height.
    float map_radians_ = 0;  ///< The map's width on the sphere's equator.
    float lowest_ = 0;       ///< Of the height map.
    float highest_ = 0;
    float relief_ = 0;  ///< From the lowest point to the highest, in widths of the map.
};

}  // namespace texkiln::analyze
