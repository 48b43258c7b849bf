// The lights of a preview, and how a surface answers them. x is right, y is up, and z points at
// the camera.
#pragma once

#include <cmath>

namespace texkiln::analyze {

/// A direction, a position or a linear colour.
struct Vec3 {
    float x = 0;
    float y = 0;
    float z = 0;

    static Vec3 all(float value) { return {value, value, value}; }

    friend Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend Vec3 operator*(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
    friend Vec3 operator*(float a, Vec3 b) { return all(a) * b; }
    friend float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
    friend Vec3 cross(Vec3 a, Vec3 b) {
        return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    }
    friend Vec3 unit(Vec3 a) { return 1 / std::sqrt(dot(a, a) + 1e-20F) * a; }
    friend Vec3 mix(Vec3 a, Vec3 b, float weight) { return a + weight * (b - a); }
};

/// One point of a material, in glTF's terms.
struct Surface {
    Vec3 normal;
    Vec3 albedo;
    float roughness;
    float metalness;
    float occlusion;
    float key_share;  ///< How much of the key light the relief lets through.
};

/// The direction of the main light, which is up and to the left.
Vec3 key_direction();

/// The light that leaves towards `eye`, a unit vector.
Vec3 shade(const Surface& surface, Vec3 eye);

/// Leaves dark and middle tones alone, and rolls bright ones off towards white.
Vec3 tone_map(Vec3 light);

}  // namespace texkiln::analyze
