// The editor's ground grid, with premultiplied alpha, to lay over the picture.

#include "surface.glsl"

// To the grid's space: the grid is z = 0, a unit is its finest cell, and the origin is on a coarse line.
uniform mat4 cameraToGrid;
uniform vec2 worldOrigin; // In that space.
uniform vec3 axisColors[2];
uniform float fineStrength;
uniform float fadeDistance;

out vec4 over;

float lines(vec2 point, vec2 footprint, float spacing)
{
    vec2 pixelsAway = abs(fract(point / spacing + 0.5) - 0.5) * spacing / footprint;
    vec2 covered = clamp(1.0 - pixelsAway, 0.0, 1.0) * smoothstep(3.0, 12.0, spacing / footprint);
    return max(covered.x, covered.y);
}

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float depth = depthAt(pixel);
    vec2 plane = planePoint(pixel);
    vec3 origin = (cameraToGrid * vec4(plane * (1.0 - perspective), 0.0, 1.0)).xyz;
    vec3 direction = mat3(cameraToGrid) * vec3(plane * perspective, -1.0);
    float gridDepth = -origin.z / direction.z;
    vec2 point = origin.xy + gridDepth * direction.xy;
    vec2 footprint = max(fwidth(point), 1e-9);

    float strength =
        max(fineStrength * 0.1 * lines(point, footprint, 1.0),
            max(mix(0.1, 0.18, fineStrength) * lines(point, footprint, 10.0), 0.18 * lines(point, footprint, 100.0)));
    vec2 onAxis = clamp(1.2 - abs(point - worldOrigin) / footprint, 0.0, 1.0);
    vec3 ink = mix(mix(vec3(0.62), axisColors[0], onAxis.y), axisColors[1], onAxis.x);
    strength = max(strength, 0.4 * max(onAxis.x, onAxis.y));
    strength *= 1.0 - perspective * smoothstep(0.3, 1.0, gridDepth / fadeDistance);
    // A floor on the ground hides the grid, which would otherwise disturb the light on it.
    bool shows = (gridDepth > 0.0 || perspective == 0.0) && (depth == 0.0 || gridDepth < 0.995 * depth);
    strength = shows && strength > 0.0 ? strength : 0.0;

    over = strength > 0.0 ? strength * vec4(ink, 1.0) : vec4(0.0);
}
