#include "core/analyze/preview_studio.h"

#include <algorithm>
#include <array>
#include <numbers>

namespace texkiln::analyze {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

/// A glowing rectangle, far away. Its half sides are angles in radians.
struct Softbox {
    Softbox(Vec3 towards, float half_width_radians, float half_height_radians, Vec3 light)
        : axis(unit(towards)),
          right(unit(cross({0, 1, 0}, axis))),
          up(cross(axis, right)),
          half_width(half_width_radians),
          half_height(half_height_radians),
          irradiance(light) {}

    Vec3 axis, right, up;
    float half_width, half_height;
    Vec3 irradiance;
};

/// The key, a fill and a rim light.
const std::array<Softbox, 3>& softboxes() {
    static const std::array<Softbox, 3> boxes = {{
        {{-0.62F, 0.58F, 0.55F}, 0.27F, 0.2F, {2.9F, 2.78F, 2.6F}},
        {{0.85F, 0.05F, 0.5F}, 0.12F, 0.45F, {0.4F, 0.45F, 0.52F}},
        {{0.62F, 0.4F, -0.68F}, 0.16F, 0.4F, {1.3F, 1.4F, 1.6F}},
    }};
    return boxes;
}

/// A step at 0, blurred as GGX blurs along one axis.
float soft_step(float x, float blur) {
    return 0.5F + 0.5F * x / std::sqrt(x * x + blur * blur);
}

/// A dark floor, and walls that brighten towards the ceiling.
Vec3 room(Vec3 direction, float blur) {
    const Vec3 walls = (0.27F + 0.14F * direction.y + 0.12F * direction.z - 0.09F * direction.x) *
                       Vec3{0.96F, 1, 1.06F};
    // The floor is lit beneath the sphere, which a mirror sees and a matt surface hardly does.
    const Vec3 floor =
        (0.05F + 0.2F * direction.y * direction.y / (1 + 3 * blur)) * Vec3{1, 0.94F, 0.86F};
    return mix(floor, walls, soft_step(direction.y + 0.25F, blur + 0.06F));
}

/// The radiance of a softbox as a nearly smooth mirror shows it, for an irradiance of 1.
float mirrored(const Softbox& box, Vec3 direction, float blur) {
    const float cosine = dot(direction, box.axis);
    if (cosine < -0.5F) return 0;
    // An equal-area projection about the box's axis keeps its energy.
    const float stretch = std::sqrt(2 / (1 + cosine));
    const auto across = [&](Vec3 side, float half) {
        const float x = stretch * dot(direction, side);
        return (soft_step(x + half, blur) - soft_step(x - half, blur)) / (2 * half);
    };
    return across(box.right, box.half_width) * across(box.up, box.half_height);
}

/// GGX with height-correlated Smith visibility, times N.L. The box's size widens the lobe.
Vec3 highlight(const Softbox& box, Vec3 normal, Vec3 eye, float n_v, float alpha, Vec3 f0) {
    const Vec3 half = unit(box.axis + eye);
    const float n_l = std::max(dot(normal, box.axis), 0.0F);
    const float n_h = std::max(dot(normal, half), 0.0F);
    const float a2 = std::min(alpha * alpha + 0.25F * box.half_width * box.half_height, 1.0F);
    const float spread = 1 + n_h * n_h * (a2 - 1);
    const float masking =
        n_l * std::sqrt(a2 + (1 - a2) * n_v * n_v) + n_v * std::sqrt(a2 + (1 - a2) * n_l * n_l);
    const float away = 1 - dot(eye, half);
    const Vec3 fresnel = mix(f0, Vec3::all(1), away * away * away * away * away);
    return a2 * n_l / (2 * pi * spread * spread * masking) * fresnel;
}

/// The share of even light that is reflected, by the fit in Karis, "Physically Based Shading on
/// Mobile" (2014).
Vec3 reflectance(Vec3 f0, float roughness, float n_v) {
    const float gloss = 1 - roughness;
    const float grazing =
        std::min(gloss * gloss, std::exp2(-9.28F * n_v)) * gloss + 0.0425F - 0.0275F * roughness;
    const float scale = 1.04F * (1 - grazing) - 0.572F * roughness;
    return scale * f0 + Vec3::all(1.04F * grazing - 0.04F + 0.022F * roughness);
}

}  // namespace

Vec3 key_direction() {
    return softboxes()[0].axis;
}

Vec3 shade(const Surface& surface, Vec3 eye) {
    const Vec3 normal = surface.normal;
    const float n_v = std::max(dot(normal, eye), 0.02F);
    const float alpha = surface.roughness * surface.roughness;
    const float blur = 1.6F * alpha + 0.01F;
    const Vec3 mirror = unit(2 * n_v * normal - eye);
    const Vec3 f0 = mix(Vec3::all(0.04F), surface.albedo, surface.metalness);
    const Vec3 reflected = reflectance(f0, surface.roughness, n_v);
    const Vec3 diffuse = (1 - surface.metalness) * surface.albedo * (Vec3::all(1) - reflected);
    // A smooth surface shows the shape of a light, and a rough one the shape of its own lobe.
    const float lobe_share = std::clamp((surface.roughness - 0.2F) / 0.25F, 0.0F, 1.0F);

    Vec3 light = surface.occlusion *
                 (diffuse * room(normal, 1) + reflected * room(mix(mirror, normal, alpha), blur));
    for (const Softbox& box : softboxes()) {
        Vec3 specular = highlight(box, normal, eye, n_v, alpha, f0);
        if (lobe_share < 1)
            specular = mix(mirrored(box, mirror, blur) * reflected, specular, lobe_share);
        // The box is wide, so its light reaches a little way round the terminator.
        const float n_l = dot(normal, box.axis);
        const float facing = n_l > 0.2F ? n_l : std::pow(std::max(n_l + 0.2F, 0.0F), 2.0F) / 0.8F;
        const float open = &box == softboxes().data()
                               ? surface.key_share * (0.5F + 0.5F * surface.occlusion)
                               : surface.occlusion;
        light = light + open * box.irradiance * (facing / pi * diffuse + specular);
    }
    return light;
}

Vec3 tone_map(Vec3 light) {
    constexpr float knee = 0.6F;
    const float peak = std::max({light.x, light.y, light.z});
    if (peak <= knee) return light;
    const float rolled = 1 - (1 - knee) * (1 - knee) / (peak + 1 - 2 * knee);
    const float lost = peak - rolled;
    return mix(rolled / peak * light, Vec3::all(rolled), lost / (lost + 4));
}

}  // namespace texkiln::analyze
